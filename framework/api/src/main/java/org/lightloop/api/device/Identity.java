package org.lightloop.api.device;

/** Which physical unit a device is. Calibrations hold only for the identities they were made on. */
public record Identity(String model, String serial, boolean simulated) {}
