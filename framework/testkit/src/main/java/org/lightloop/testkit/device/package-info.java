/** The conformance suite that every driver passes. Needs no ND4J. */
@NullMarked
package org.lightloop.testkit.device;

import org.jspecify.annotations.NullMarked;
