/** Meshes of couplers and phase shifters, and matrices made of the blocks that they compute. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.compute.mesh;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
