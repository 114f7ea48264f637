/** The application that names the action in a video, by a vote of its temporal stacks. */
@NullMarked
package org.lightloop.app.video;

import org.jspecify.annotations.NullMarked;
