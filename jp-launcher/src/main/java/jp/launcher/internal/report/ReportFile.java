package jp.launcher.internal.report;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import jp.launcher.internal.LaunchException;
import karmi.transport.spi.security.Entropy;

/** The file of {@code --profile}. A reader sees what it held before, or the whole report. */
public record ReportFile(Path path) {
    public static ReportFile named(String name) throws LaunchException {
        // Without the rule, a forgotten name would take the main class's place, or overwrite a jar.
        if (!name.toLowerCase(Locale.ROOT).matches("(?s).*[.]html?")) {
            throw LaunchException.usage("--profile needs a file whose name ends in .html, not '" + name + "'.");
        }
        try {
            return new ReportFile(Path.of(name));
        } catch (InvalidPathException e) {
            throw LaunchException.usage("--profile cannot write " + name + ": " + e.getReason() + ".");
        }
    }

    /** Tries all but the last step of {@link #write}, so that a long job does not end without its report. */
    public void check() throws LaunchException {
        try {
            Path draft = draftOf(target());
            Files.delete(Files.createFile(draft));
        } catch (IOException e) {
            throw LaunchException.usage("--profile cannot write " + path + ": " + describe(e) + ".");
        }
    }

    public void write(String page) throws IOException {
        Path target = target();
        Path draft = draftOf(target);
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                for (ByteBuffer bytes = StandardCharsets.UTF_8.encode(page); bytes.hasRemaining(); ) {
                    out.write(bytes);
                }
                out.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A symbolic link is followed, as the shell's {@code >} would. */
    private Path target() throws IOException {
        if (!Files.exists(path)) {
            // This also finds a name that is too long.
            try {
                return path.toRealPath();
            } catch (NoSuchFileException e) {
                return path;
            }
        }
        if (!Files.isRegularFile(path)) {
            throw new IOException(Files.isDirectory(path) ? "it is a directory" : "it is not a regular file");
        }
        if (!Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return path.toRealPath();
    }

    private static Path draftOf(Path target) {
        return target.resolveSibling(".profile-" + Long.toHexString(Entropy.nextLong()) + ".tmp");
    }

    /** The JDK's own message would name the draft. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "its directory does not exist";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException e ? e.getReason() : failure.getMessage());
    }
}
