/** The controller's side of devices that agents serve. */
@NullMarked
package org.lightloop.bench.remote;

import org.jspecify.annotations.NullMarked;
