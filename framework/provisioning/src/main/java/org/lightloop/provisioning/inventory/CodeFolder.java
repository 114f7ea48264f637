package org.lightloop.provisioning.inventory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A folder whose jars get run, so that whoever can write to it can run code. */
public final class CodeFolder {
  private CodeFolder() {}

  /**
   * A new one is for its owner only, whatever the umask. One that exists keeps its permissions. On
   * Windows it inherits those of its parent, which in a user's profile are as narrow.
   */
  public static Path create(Path folder) throws IOException {
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createDirectories(folder);
    }
    return Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
