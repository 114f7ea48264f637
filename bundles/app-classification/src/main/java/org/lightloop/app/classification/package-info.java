/** The application that sorts cases into classes. */
@NullMarked
package org.lightloop.app.classification;

import org.jspecify.annotations.NullMarked;
