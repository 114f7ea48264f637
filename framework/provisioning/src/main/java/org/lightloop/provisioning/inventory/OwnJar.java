package org.lightloop.provisioning.inventory;

import java.nio.file.Path;

/**
 * A jar that the user installed.
 *
 * @param sha256 names the copy that the home keeps
 * @param origin where it came from, and where a reload looks
 */
public record OwnJar(String name, String sha256, Path origin) {}
