package org.lightloop.api.settings;

/** The settings of a plug-in that has none. */
public record NoSettings() {}
