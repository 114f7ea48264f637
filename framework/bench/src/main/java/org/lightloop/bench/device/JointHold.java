package org.lightloop.bench.device;

import java.util.List;
import org.lightloop.api.host.SwapParticipant;

/** Several holds as one. {@code afterwards} runs once all have finished. */
public record JointHold(List<SwapParticipant.Hold> holds, Runnable afterwards)
    implements SwapParticipant.Hold {
  @Override
  public void rebind() {
    holds.forEach(SwapParticipant.Hold::rebind);
  }

  @Override
  public void letGo() {
    holds.forEach(SwapParticipant.Hold::letGo);
  }

  @Override
  public void finish(boolean replaced) {
    holds.forEach(hold -> hold.finish(replaced));
    afterwards.run();
  }
}
