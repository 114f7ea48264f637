package org.lightloop.fetch;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** What a file must hash to, in lower-case hexadecimal. */
record Checksum(Kind kind, String hex) {
  enum Kind {
    /** Of the content of a gzip file, so that a mirror may have packed it anew. */
    SHA256_UNPACKED,
    MD5,
    CRC32C
  }

  /** From Google Cloud Storage's {@code x-goog-hash} headers: {@code crc32c=BASE64,md5=BASE64}. */
  static Optional<Checksum> published(String headers) {
    return find(headers, Kind.MD5, 22).or(() -> find(headers, Kind.CRC32C, 6));
  }

  private static Optional<Checksum> find(String headers, Kind kind, int digits) {
    return Pattern.compile(
            kind.name().toLowerCase(Locale.ROOT) + "=([A-Za-z0-9+/]{" + digits + "}==)")
        .matcher(headers)
        .results()
        .findFirst()
        .map(
            found ->
                new Checksum(
                    kind, HexFormat.of().formatHex(Base64.getDecoder().decode(found.group(1)))));
  }

  boolean matches(Path file) throws IOException {
    try (InputStream stored = Files.newInputStream(file);
        InputStream in =
            kind == Kind.SHA256_UNPACKED ? new GZIPInputStream(stored, 1 << 16) : stored) {
      MessageDigest digest = MessageDigest.getInstance(kind == Kind.MD5 ? "MD5" : "SHA-256");
      CRC32C crc = new CRC32C();
      byte[] buffer = new byte[1 << 16];
      long total = 0;
      for (int count;
          total <= PublicSet.MAX_FILE_BYTES && (count = in.read(buffer)) > 0;
          total += count) {
        digest.update(buffer, 0, count);
        crc.update(buffer, 0, count);
      }
      HexFormat format = HexFormat.of();
      return hex.equals(
          kind == Kind.CRC32C
              ? format.toHexDigits((int) crc.getValue())
              : format.formatHex(digest.digest()));
    } catch (ZipException | EOFException notWholeGzip) {
      return false;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
