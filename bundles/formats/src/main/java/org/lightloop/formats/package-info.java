/** Array files: IDX, NumPy, Quick, Draw! strokes and images. */
@NullMarked
package org.lightloop.formats;

import org.jspecify.annotations.NullMarked;
