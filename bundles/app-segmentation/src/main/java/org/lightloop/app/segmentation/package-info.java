/**
 * Segmentation of CT and MRI scans, by slices or by patches. Research software, not a medical
 * device.
 */
@NullMarked
package org.lightloop.app.segmentation;

import org.jspecify.annotations.NullMarked;
