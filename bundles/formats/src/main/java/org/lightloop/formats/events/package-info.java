/** Decodes Prophesee's event streams. The live camera's driver carries a copy made by bnd. */
@NullMarked
package org.lightloop.formats.events;

import org.jspecify.annotations.NullMarked;
