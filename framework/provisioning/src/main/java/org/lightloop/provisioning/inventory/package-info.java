/**
 * Which bundles a home runs: what the installation ships, and what the user changed. The host reads
 * this before there is a framework, so the package uses no OSGi.
 */
@NullMarked
package org.lightloop.provisioning.inventory;

import org.jspecify.annotations.NullMarked;
