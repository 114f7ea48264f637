/**
 * Vector kernels and the threads that run them. The only package with vector code; needs no ND4J.
 */
@Export
@Version("1.1.0")
@NullMarked
package org.lightloop.compute.kernel;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
