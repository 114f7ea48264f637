/** The application that rebuilds pictures from their latent vectors. */
@NullMarked
package org.lightloop.app.reconstruction;

import org.jspecify.annotations.NullMarked;
