/** The application that finds cases of a kind that training never saw. */
@NullMarked
package org.lightloop.app.anomaly;

import org.jspecify.annotations.NullMarked;
