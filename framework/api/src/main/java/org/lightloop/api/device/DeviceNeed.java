package org.lightloop.api.device;

/** A device that a rig or a calibration needs: its role in the bench file and what it must do. */
public record DeviceNeed(String role, Class<? extends Capability> capability) {}
