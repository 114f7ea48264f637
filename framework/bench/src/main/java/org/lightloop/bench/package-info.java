/** Benches and their leases. */
@NullMarked
package org.lightloop.bench;

import org.jspecify.annotations.NullMarked;
