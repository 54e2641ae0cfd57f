package karmi.transport.shm;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.security.Entropy;

/**
 * A file that is removed as soon as it is open, and so goes with the last process that has it, however that ends. Others
 * reach it through its maker's descriptor in {@code /proc}, which the kernel shows only to the same user.
 */
final class SharedFile {
    private static final String STEM = "karmi-";
    private static final String GONE = " (deleted)";

    final RandomAccessFile file;

    /** What another process gives to {@link #find}: process, descriptor and a random part, with dots between. */
    final String name;

    SharedFile(String directory) throws IOException {
        String random = Long.toHexString(Entropy.nextLong());
        Path path = Path.of(directory, STEM + random);
        try {
            Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            file = new RandomAccessFile(path.toFile(), "rw");
        } catch (IOException | UnsupportedOperationException e) {
            throw new IOException("no file can be made in " + directory, e);
        } finally {
            boolean unused = path.toFile().delete();
        }
        String[] descriptors = new File("/proc/self/fd").list();
        for (int i = descriptors == null ? -1 : descriptors.length - 1; descriptors != null && i >= 0; i--) {
            if (ProcFiles.targetOf("/proc/self/fd/" + descriptors[i]).endsWith(STEM + random + GONE)) {
                name = process() + "." + descriptors[i] + "." + random;
                return;
            }
        }
        file.close();
        throw new IOException("this system has no /proc/self/fd");
    }

    /** This process's number, as {@code /proc} has it. */
    static String process() {
        return ProcFiles.targetOf("/proc/self");
    }

    static boolean isAlive(long process) {
        return new File("/proc/" + process).exists();
    }

    /** Gives a path to the file with this name. Only the same host can show its random part under that descriptor. */
    static String find(String name) throws IOException {
        String[] parts = name.split("\\.", -1);
        String path = parts.length == 3 ? "/proc/" + parts[0] + "/fd/" + parts[1] : "";
        if (path.isEmpty() || !ProcFiles.targetOf(path).endsWith(STEM + parts[2] + GONE)) {
            throw new IOException("its process has ended, or is another user's or on another host");
        }
        if (!ProcFiles.targetOf("/proc/" + parts[0] + "/ns/net").equals(ProcFiles.targetOf("/proc/self/ns/net"))) {
            throw new IOException("it is in another network namespace");
        }
        return path;
    }

    /** An interrupt closes a file's channel, so this opens one of its own, and tries again after one. */
    static ByteBuffer map(String path, int bytes) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
                    if (file.length() != bytes) {
                        throw new IOException("its memory has " + file.length() + " bytes, not " + bytes);
                    }
                    return file.getChannel()
                            .map(FileChannel.MapMode.READ_WRITE, 0, bytes)
                            .order(ByteOrder.nativeOrder());
                } catch (ClosedByInterruptException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
