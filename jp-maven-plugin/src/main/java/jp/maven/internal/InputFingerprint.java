package jp.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Sums up all that a compilation depends on. That includes every library, since a class is woven differently once a
 * class that it uses becomes remote.
 */
final class InputFingerprint {
    private InputFingerprint() {}

    /** Sources count by content, since generators rewrite theirs in each build. Jars and class folders count by stamp. */
    static String of(List<String> arguments, List<Path> sources, List<Path> binaries) throws IOException {
        MessageDigest digest = sha256();
        digest.update(String.join("\0", arguments).getBytes(UTF_8));
        for (Path source : sources) {
            digest.update(sha256().digest(Files.readAllBytes(source)));
        }
        for (Path binary : binaries) {
            Map<String, String> stamps = stamps(binary);
            if (Files.isDirectory(binary)) {
                // Resources are copied again in each build.
                stamps.keySet().removeIf(file -> !file.endsWith(".class"));
            }
            digest.update(stamps.toString().getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The size and time of a file, or of each file in a folder, by path. */
    static Map<String, String> stamps(Path root) throws IOException {
        Map<String, String> stamps = new TreeMap<>();
        if (Files.exists(root)) {
            try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                    stamps.put(file.toString(), facts.size() + " " + facts.lastModifiedTime());
                }
            }
        }
        return stamps;
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
