/** Recording of every device call of a run, and a bench that plays such a recording back. */
@NullMarked
package org.lightloop.bench.replay;

import org.jspecify.annotations.NullMarked;
