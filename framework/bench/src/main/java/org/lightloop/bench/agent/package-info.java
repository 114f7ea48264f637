/** The agent: serves this process's drivers to a controller. */
@NullMarked
package org.lightloop.bench.agent;

import org.jspecify.annotations.NullMarked;
