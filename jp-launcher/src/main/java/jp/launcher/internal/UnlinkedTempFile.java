package jp.launcher.internal;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A private temporary file that has lost its name at once, and so goes with this process, however that ends.
 *
 * @param path where the user's other processes can open it, while the channel is open
 */
public record UnlinkedTempFile(FileChannel channel, String path) {
    /** Whether the system has Linux's {@code /proc}. */
    public static boolean isPossible() {
        return Files.isDirectory(Path.of("/proc/self/fd"));
    }

    public static List<UnlinkedTempFile> create(int count) throws IOException {
        Path descriptors = Path.of("/proc/self/fd").toRealPath();
        // Files.createTempFile would load the security providers, which is slow.
        String prefix =
                "javaparty-".concat(Long.toHexString(ThreadLocalRandom.current().nextLong()));
        Map<String, FileChannel> channels = new HashMap<>();
        for (int i = 0; i < count; i++) {
            String name = prefix.concat(Integer.toString(i));
            channels.put(
                    name.concat(" (deleted)"),
                    FileChannel.open(
                            Path.of(TemporaryFolder.path(), name),
                            Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
        }
        List<UnlinkedTempFile> files = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(descriptors)) {
            for (Path descriptor : all) {
                try {
                    FileChannel channel = channels.get(
                            String.valueOf(Files.readSymbolicLink(descriptor).getFileName()));
                    if (channel != null) {
                        files.add(new UnlinkedTempFile(channel, descriptor.toString()));
                    }
                } catch (NoSuchFileException e) {
                    // Another thread has closed it, so it is none of these.
                }
            }
        }
        if (files.size() < count) {
            throw new IOException("a file has gone from ".concat(descriptors.toString()));
        }
        return files;
    }
}
