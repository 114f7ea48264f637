/** Draws a report as one HTML page, with no script and no other file. */
@NullMarked
package org.lightloop.report;

import org.jspecify.annotations.NullMarked;
