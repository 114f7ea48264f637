package org.lightloop.testkit.device;

/** The fixture of a driver whose instrument is on a {@link Wire}. */
public abstract class WireFixture implements Fixture {
  protected final Wire wire;

  protected WireFixture(Wire.Instrument instrument) {
    wire = new Wire(instrument);
  }

  @Override
  public boolean stall() {
    wire.stall();
    return true;
  }

  @Override
  public void unplug() {
    wire.unplug();
  }

  @Override
  public void restore() {
    wire.restore();
  }

  @Override
  public int held() {
    return wire.connections();
  }

  @Override
  public void close() {
    wire.close();
  }
}
