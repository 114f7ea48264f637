/** Downloads public data sets, and checks every file. */
@NullMarked
package org.lightloop.fetch;

import org.jspecify.annotations.NullMarked;
