/** A Prophesee event camera, read as the RAW stream that the vendor's software writes. */
@NullMarked
package org.lightloop.device.prophesee;

import org.jspecify.annotations.NullMarked;
