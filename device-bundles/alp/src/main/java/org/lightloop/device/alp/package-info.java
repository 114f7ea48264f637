/** ViALUX DMDs, through ALP-4. */
@NullMarked
package org.lightloop.device.alp;

import org.jspecify.annotations.NullMarked;
