/** Two columns of numbers, as instruments and spreadsheets save them. */
@NullMarked
package org.lightloop.recorded;

import org.jspecify.annotations.NullMarked;
