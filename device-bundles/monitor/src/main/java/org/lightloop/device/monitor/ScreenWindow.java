package org.lightloop.device.monitor;

import java.awt.AWTError;
import java.awt.AWTException;
import java.awt.Color;
import java.awt.EventQueue;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.GraphicsDevice;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A borderless window over one screen, as a program: requests on standard input, a line of output
 * for each. Its class file is run alone, so it has no nested class and uses only the JDK.
 */
final class ScreenWindow extends Window {
  static final int DRAW = 'D';
  static final int CHECK = 'C';
  static final String DONE = "window: done";
  static final String DISTURBED = "window: disturbed";
  static final String FAILED = "window: failed: ";
  static final String LACKS = "window: lacks: ";

  private static final long serialVersionUID = 1L;
  private static final int READ_BACKS = 100;
  private static final int READ_BACK_PAUSE_MILLIS = 20;

  private final transient GraphicsDevice screen;
  private final Rectangle bounds;
  private final Rectangle region;
  private final transient @Nullable Robot camera;

  // A grey image type would apply a gamma.
  private final transient BufferedImage picture;
  private final int[] pixels;

  private ScreenWindow(GraphicsDevice screen, Rectangle region, boolean readBack)
      throws AWTException {
    super(null, screen.getDefaultConfiguration());
    this.screen = screen;
    this.region = region;
    bounds = screen.getDefaultConfiguration().getBounds();
    camera = readBack ? new Robot(screen) : null;
    picture = new BufferedImage(bounds.width, bounds.height, BufferedImage.TYPE_INT_RGB);
    pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
    BufferedImage nothing = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
    setCursor(getToolkit().createCustomCursor(nothing, new Point(), "none"));
    setBackground(Color.BLACK);
    setFocusableWindowState(false);
    setAlwaysOnTop(true);
    setBounds(bounds);
    setVisible(true);
  }

  /** Takes: whether to read back; the screen, its width and height; the region's x, y and size. */
  static void main(String[] arguments) {
    try {
      int[] numbers = Stream.of(arguments).skip(1).mapToInt(Integer::parseInt).toArray();
      new ScreenWindow(
              find(numbers[0], numbers[1], numbers[2]),
              new Rectangle(numbers[3], numbers[4], numbers[5], numbers[6]),
              Boolean.parseBoolean(arguments[0]))
          .serve();
    } catch (LinkageError e) {
      System.out.println(LACKS + e.getMessage());
    } catch (AWTError e) {
      System.out.println(
          FAILED + "there is no display to draw on; set 'display'. " + e.getMessage());
    } catch (Exception e) {
      System.out.println(FAILED + e.getMessage());
    }
    // Its input ends with the controller, so no window outlives one that was killed.
    Runtime.getRuntime().halt(0);
  }

  private static GraphicsDevice find(int number, int width, int height) {
    GraphicsDevice[] screens = GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices();
    GraphicsConfiguration mode =
        number < screens.length ? screens[number].getDefaultConfiguration() : null;
    if (mode == null || mode.getBounds().width != width || mode.getBounds().height != height) {
      String found =
          IntStream.range(0, screens.length)
              .mapToObj(at -> at + " (" + describe(screens[at].getDefaultConfiguration()) + ")")
              .collect(Collectors.joining(", "));
      throw new IllegalStateException(
          "there is no screen %s of %s by %s pixels; the screens are %s"
              .formatted(number, width, height, found));
    } else if (!mode.getDefaultTransform().isIdentity()) {
      throw new IllegalStateException("the desktop scales this screen; set its scale to 100%");
    } else if (mode.getColorModel().getPixelSize() < 24) {
      throw new IllegalStateException("this screen has fewer than 8 bits for each colour");
    }
    return screens[number];
  }

  private static String describe(GraphicsConfiguration mode) {
    return mode.getBounds().width + " by " + mode.getBounds().height;
  }

  private void serve() throws IOException, InterruptedException, InvocationTargetException {
    byte[] levels = new byte[pixels.length];
    System.out.println(DONE);
    for (int request; (request = System.in.read()) >= 0; ) {
      if (request == DRAW && System.in.readNBytes(levels, 0, levels.length) == levels.length) {
        draw(levels);
      }
      requireInPlace();
      System.out.println(request == DRAW || isOnScreen() ? DONE : DISTURBED);
    }
  }

  private void draw(byte[] levels) throws InterruptedException, InvocationTargetException {
    EventQueue.invokeAndWait(
        () -> {
          for (int at = 0; at < levels.length; at++) {
            pixels[at] = (levels[at] & 0xFF) * 0x010101;
          }
          Graphics graphics = getGraphics();
          paint(graphics);
          graphics.dispose();
          getToolkit().sync();
        });
    for (int tries = 1; !isOnScreen(); tries++) {
      if (tries == READ_BACKS) {
        throw new IllegalStateException(
            "the screen does not show the picture; a screen saver, a window or a colour profile is"
                + " in the way");
      }
      toFront();
      Thread.sleep(READ_BACK_PAUSE_MILLIS);
    }
  }

  /** When a monitor is unplugged, the desktop moves its windows to another. */
  private void requireInPlace() {
    GraphicsDevice[] screens = GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices();
    if (!List.of(screens).contains(screen)
        || !screen.getDefaultConfiguration().getBounds().equals(bounds)
        || !getBounds().equals(bounds)) {
      throw new IllegalStateException("the screen was unplugged, moved or given another mode");
    }
  }

  private boolean isOnScreen() {
    if (camera == null) {
      return true;
    }
    Rectangle onDesktop = new Rectangle(region);
    onDesktop.translate(bounds.x, bounds.y);
    BufferedImage shot = camera.createScreenCapture(onDesktop);
    int[] seen = ((DataBufferInt) shot.getRaster().getDataBuffer()).getData();
    int difference = 0;
    for (int row = 0; row < region.height; row++) {
      int start = (region.y + row) * bounds.width + region.x;
      for (int column = 0; column < region.width; column++) {
        difference |= seen[row * region.width + column] ^ pixels[start + column];
      }
    }
    return (difference & 0xFFFFFF) == 0;
  }

  @Override
  public void paint(Graphics graphics) {
    graphics.drawImage(picture, 0, 0, null);
  }
}
