package org.lightloop.api.settings;

import java.nio.file.Path;

/**
 * One value as the user wrote it. The items of a list are joined by commas.
 *
 * @param origin where it was written, for messages: {@code mnist.yaml line 7} or {@code --set}
 * @param folder what a relative path in it is relative to
 */
public record SettingValue(String text, String origin, Path folder) {}
