/** What {@code lightloop doctor} checks without a controller. */
@NullMarked
package org.lightloop.launcher.doctor;

import org.jspecify.annotations.NullMarked;
