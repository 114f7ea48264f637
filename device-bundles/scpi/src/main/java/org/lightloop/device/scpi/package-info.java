/** SCPI power meters, lasers and supplies, over TCP, serial ports and USBTMC. */
@NullMarked
package org.lightloop.device.scpi;

import org.jspecify.annotations.NullMarked;
