/** GenICam cameras, through Aravis. */
@NullMarked
package org.lightloop.device.aravis;

import org.jspecify.annotations.NullMarked;
