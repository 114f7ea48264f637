package org.lightloop.console;

import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.api.settings.Setting;

/** The section {@code console} of {@code controller.yaml}. */
public record ConsoleSettings(
    @Setting(doc = "The address to listen on.", byDefault = "127.0.0.1") String host,
    @Setting(doc = "The port; by default a free one, which is kept.", min = 1, max = 65535)
        Optional<Integer> port,
    @Setting(doc = "The name that browsers reach this machine by.") Optional<String> name,
    @Setting(doc = "A PEM certificate, followed by its chain.") Optional<Path> certificate,
    @Setting(doc = "The certificate's PEM private key.") Optional<Path> key,
    @Setting(doc = "The largest upload, in MB.", byDefault = "256", min = 1, max = 1024)
        int uploadMegabytes) {}
