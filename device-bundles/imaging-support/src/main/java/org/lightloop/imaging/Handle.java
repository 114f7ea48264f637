package org.lightloop.imaging;

/** An open connection to an instrument, which only its {@link UnitThread} uses. */
public interface Handle {
  /** Gives back everything that was taken, even if the instrument is gone. */
  void close();
}
