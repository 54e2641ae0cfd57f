package karmi.rmi.internal.config;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import karmi.settings.KarmiSettings;
import karmi.transport.spi.security.Entropy;

/**
 * The file whose content peers must prove that they know.
 *
 * @param named whether the user chose it; a group may then share it
 */
public record SecretFile(Path path, boolean named) {
    private static final int SHORTEST = 16;
    private static final int LONGEST = 4096;

    public static SecretFile chosen() {
        String name = KarmiSettings.SECRET_FILE.get();
        Path path = name != null ? Path.of(name) : Path.of(System.getProperty("user.home"), ".karmi-secret");
        return new SecretFile(path.toAbsolutePath(), name != null);
    }

    /**
     * Makes the file if it is missing. What editors add does not count: blank lines, the kind of line end, white space
     * around a line, and a byte-order mark.
     */
    public byte[] read() throws IOException {
        if (!Files.exists(path)) {
            if (Files.isSymbolicLink(path)) {
                throw new IOException("it is a link to " + Files.readSymbolicLink(path) + ", which is missing");
            }
            create();
        }
        if (Files.isDirectory(path)) {
            throw new IOException("it is a directory");
        }
        checkPrivate();
        String text;
        // A channel would fail on a thread whose interrupt flag is set.
        try (InputStream in = new FileInputStream(path.toFile())) {
            // A secret is bytes, in any encoding or in none, and this charset keeps each of them.
            text = new String(in.readNBytes(LONGEST), StandardCharsets.ISO_8859_1);
        }
        String secret = text.replaceFirst("^\\xEF\\xBB\\xBF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        if (secret.length() < SHORTEST) {
            throw new IOException("it holds " + secret.length() + " bytes, but a secret needs " + SHORTEST
                    + "; delete it to have a new one made");
        }
        return secret.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Many JVMs may do this at once, over NFS too. The file gets its name only when it is whole, and the first wins. */
    private void create() throws IOException {
        Path folder = path.getParent();
        if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException("it is missing, and " + folder + " is no directory that this user can write to");
        }
        // Only its owner can read a temporary file.
        Path draft = Files.createTempFile(folder, ".karmi-", ".tmp");
        try {
            try (OutputStream out = new FileOutputStream(draft.toFile())) {
                out.write((HexFormat.of().formatHex(Entropy.bytes(32)) + "\n").getBytes(StandardCharsets.US_ASCII));
            }
            publish(draft);
        } catch (FileAlreadyExistsException ignored) {
            // Another JVM was first.
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void publish(Path draft) throws IOException {
        try {
            Files.createLink(path, draft);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (IOException | UnsupportedOperationException noLinks) {
            Files.move(draft, path);
        }
    }

    private void checkPrivate() throws IOException {
        Set<PosixFilePermission> mode;
        try {
            mode = Files.getPosixFilePermissions(path);
        } catch (UnsupportedOperationException e) {
            // Windows keeps a home private by its access lists.
            return;
        }
        boolean group = mode.contains(GROUP_READ) || mode.contains(GROUP_WRITE);
        if (mode.contains(OTHERS_READ) || mode.contains(OTHERS_WRITE) || (group && !named)) {
            throw new IOException("other users have access to it; run chmod 600 " + path);
        }
    }
}
