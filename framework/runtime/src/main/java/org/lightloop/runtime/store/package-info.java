/** Run folders, checkpoints and logs on disk. */
@NullMarked
package org.lightloop.runtime.store;

import org.jspecify.annotations.NullMarked;
