/**
 * The image encoders of Wang et al., "Image sensing with multilayer, nonlinear optical neural
 * networks".
 */
@NullMarked
package org.lightloop.model.encoder;

import org.jspecify.annotations.NullMarked;
