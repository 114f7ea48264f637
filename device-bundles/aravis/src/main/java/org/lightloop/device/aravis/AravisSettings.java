package org.lightloop.device.aravis;

import java.net.Inet4Address;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.imaging.Capture;

/** The keys of the driver {@code aravis-camera}. */
public record AravisSettings(
    @Setting(doc = "A GigE camera's IPv4 address.") Optional<String> address,
    @Setting(doc = "A USB camera's names, as lsusb -v gives them.") Usb usb,
    @Setting(doc = "The name or full path of Aravis 0.8, if not the usual one.")
        Optional<String> library,
    @Setting(doc = "The input of a hardware trigger.", byDefault = "Line1") String line,
    @Setting(doc = "The pixel format; the deepest of mono12, mono10 and mono8 if unset.")
        Optional<PixelFormat> format,
    @Setting(doc = "The bits that the sensor fills; mono16 needs it.", min = 8, max = 16)
        Optional<Integer> sensorBits,
    @Setting(
            doc = "Counts are in the top bits of each pixel, not the low ones.",
            byDefault = "false")
        boolean topBits,
    @Setting(doc = "Other GenICam features to set, each as Name=Value.", byDefault = "[]")
        List<String> features,
    @Setting(doc = "What all cameras have.", inline = true) Capture capture) {

  /** The strings by which a camera is known on USB. */
  public record Usb(
      @Setting(doc = "Its manufacturer.", byDefault = "Basler") String vendor,
      @Setting(doc = "Its product name.") Optional<String> product,
      @Setting(doc = "Its serial number.") Optional<String> serial) {}

  public AravisSettings {
    if (address.isPresent() == usb.serial.isPresent()
        || usb.serial.isPresent() != usb.product.isPresent()) {
      throw new BadInputException(
          "name the camera by 'address', or by 'usb.product' and 'usb.serial'; none is searched"
              + " for");
    }
    address.ifPresent(AravisSettings::requireOneHost);
    if (format.equals(Optional.of(PixelFormat.MONO16)) && sensorBits.isEmpty()) {
      throw new BadInputException(
          "mono16 needs 'sensor_bits': few sensors fill 16 bits, and saturation would go"
              + " unnoticed");
    }
    for (String feature : features) {
      if (!feature.matches("\\w+=[^\\s=]+")) {
        throw new BadInputException("each of 'features' must be Name=Value, not '" + feature + "'");
      }
    }
  }

  private static void requireOneHost(String text) {
    String problem = "'address' must be one camera's, such as 192.168.1.20, not '" + text + "'";
    if (!text.matches("(\\d{1,3}\\.){3}\\d{1,3}")) {
      throw new BadInputException(problem);
    }
    try {
      // From 224 on, addresses are for multicast and broadcast.
      int first = Byte.toUnsignedInt(Inet4Address.ofLiteral(text).getAddress()[0]);
      if (first == 0 || first >= 224) {
        throw new BadInputException(problem);
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(problem, e);
    }
  }

  String libraryName() {
    String system = System.getProperty("os.name");
    return library.orElse(
        system.startsWith("Windows")
            ? "libaravis-0.8-0.dll"
            : system.startsWith("Mac") ? "libaravis-0.8.0.dylib" : "libaravis-0.8.so.0");
  }
}
