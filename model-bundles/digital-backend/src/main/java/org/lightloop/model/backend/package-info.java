/** Models with no optical stage, for the latent vectors of a frozen encoder. */
@NullMarked
package org.lightloop.model.backend;

import org.jspecify.annotations.NullMarked;
