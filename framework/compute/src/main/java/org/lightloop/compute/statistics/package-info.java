/** Statistics of small sets of vectors, in double precision. */
@Export
@Version("1.1.0")
@NullMarked
package org.lightloop.compute.statistics;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
