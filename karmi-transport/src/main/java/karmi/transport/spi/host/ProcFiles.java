package karmi.transport.spi.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads what Linux tells about the host and its processes. */
public final class ProcFiles {
    private ProcFiles() {}

    /** Asks no name server. */
    public static String hostName() {
        String name = firstLine("/proc/sys/kernel/hostname", "");
        return name.isEmpty() ? unameOfHost() : name;
    }

    /** For a system without {@code /proc}, where ranks tell their hosts apart by this name alone. */
    private static String unameOfHost() {
        try (InputStream said = new ProcessBuilder("uname", "-n").start().getInputStream()) {
            return new String(said.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            return "localhost";
        }
    }

    /** Where a symbolic link leads, or an empty text. */
    public static String targetOf(String link) {
        try {
            return Files.readSymbolicLink(Path.of(link)).toString();
        } catch (IOException | IllegalArgumentException e) {
            return "";
        }
    }

    /** The rest of a file's first line with this start, or an empty text. */
    public static String firstLine(String file, String start) {
        try {
            for (String line : Files.readAllLines(Path.of(file))) {
                if (line.startsWith(start)) {
                    return line.substring(start.length()).strip();
                }
            }
        } catch (IOException e) {
            // This is not Linux.
        }
        return "";
    }
}
