/** Replaces bundles in a running controller, wholly or not at all. */
@NullMarked
package org.lightloop.provisioning;

import org.jspecify.annotations.NullMarked;
