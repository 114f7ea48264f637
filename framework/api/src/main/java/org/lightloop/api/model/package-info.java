/** Networks as graphs of optical stages, each with a twin and a rig. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
