/** What a bench shows to those who watch it. */
@NullMarked
package org.lightloop.bench.preview;

import org.jspecify.annotations.NullMarked;
