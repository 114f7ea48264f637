/** Layers on a butterfly chip: its rig, calibrations and physics, and the photonic U-Net. */
@NullMarked
package org.lightloop.model.mesh;

import org.jspecify.annotations.NullMarked;
