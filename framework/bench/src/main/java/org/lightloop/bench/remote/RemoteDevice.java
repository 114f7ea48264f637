package org.lightloop.bench.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Distant;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Proxies;
import org.lightloop.bench.wire.Letter;
import org.lightloop.bench.wire.Opening;
import org.lightloop.bench.wire.Session;

/** A device on an agent, with the capabilities that the agent reported. */
final class RemoteDevice implements Device, Distant {
  private final Session session;
  private final Identity identity;

  private RemoteDevice(Session session, Identity identity) {
    this.session = session;
    this.identity = identity;
  }

  static Device of(Session session, Opening.Answer answer) {
    RemoteDevice own = new RemoteDevice(session, answer.identity());
    List<Class<?>> types = new ArrayList<>(List.of(Device.class, Distant.class));
    types.addAll(answer.capabilities());
    return (Device)
        Proxies.of(
            RemoteDevice.class.getClassLoader(),
            types,
            (_, method, arguments) ->
                Capability.class.isAssignableFrom(method.getDeclaringClass())
                    ? session.call(method, arguments)
                    : Proxies.forward(own, method, arguments));
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public Optional<Fault> loss() {
    return session.ending();
  }

  @Override
  public void confirm() {
    session.call(Letter.request("confirm"));
  }

  /** An agent closes the device of a session that has ended by itself. */
  @Override
  public void close() {
    try {
      if (session.ending().isEmpty()) {
        session.call(Letter.request("close"));
      }
    } finally {
      session.end(new Fault(Detail.CLOSED, "", "the controller has closed the device"));
    }
  }
}
