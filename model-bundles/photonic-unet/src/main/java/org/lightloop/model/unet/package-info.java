/** The 2D and 3D U-Nets of Yang et al., whatever computes their convolutions. */
@NullMarked
package org.lightloop.model.unet;

import org.jspecify.annotations.NullMarked;
