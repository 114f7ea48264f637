package org.lightloop.launcher.cli;

import java.io.IOException;

/** A command of the command line. List each one in {@link Main}. It fails by throwing. */
interface Subcommand {
  void run(Places places, Terminal terminal) throws IOException, InterruptedException;
}
