/** The encoder's bench, known only by the roles and capabilities of its devices. */
@NullMarked
package org.lightloop.model.encoder.bench;

import org.jspecify.annotations.NullMarked;
