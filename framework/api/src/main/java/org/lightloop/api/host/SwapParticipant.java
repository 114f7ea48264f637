package org.lightloop.api.host;

import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A framework service that holds objects from plug-in bundles, and so takes part in every swap.
 * Swaps happen one at a time: hold, change the bundle, rebind, and finish. If the change or any
 * rebind fails, every participant is told to let go, the old bundle is put back, and all rebind.
 */
@ConsumerType
public interface SwapParticipant {
  /** Participants are held in rising order, and rebound and finished in falling order. */
  int order();

  /**
   * Waits, within a deadline, until no code of these bundles is running, and drops every object
   * from them. Work stays held until {@link Hold#finish}.
   */
  Hold hold(Set<String> symbolicNames);

  /** One participant's side of one swap. */
  @ConsumerType
  interface Hold {
    /**
     * Takes up the services now registered: reopens devices, rebuilds runs. One that is absent is
     * no failure here; work then waits for it.
     *
     * @throws RuntimeException with a sentence for the user, to refuse the swap
     */
    void rebind();

    /** Drops what {@link #rebind} took up, before a roll-back. */
    void letGo();

    /** Lets work go on. Always called, once. {@code replaced} is whether the change stayed. */
    void finish(boolean replaced);
  }
}
