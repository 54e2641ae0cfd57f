package jp.internal.checkpoint.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job's view of a folder of checkpoints. A checkpoint is written in a subfolder of another name, and exists from the moment that
 * this is renamed, which is atomic on NFS too. One thread at a time uses it.
 */
public final class CheckpointFolder {
    private static final String COMMITTED = "checkpoint-";
    private static final String UNFINISHED = "unfinished-";
    private static final String DISCARDED = "discarded-";
    private static final int KEPT = 2;
    private static final long UNKNOWN = -1;

    private final Path path;

    /** Those that a restore has passed over. They do not count among the kept ones. */
    private final Set<Path> damaged = new HashSet<>();

    /** Held from the first save until the process ends, however that happens. */
    private @Nullable FileChannel lock;

    /** The number of the newest checkpoint when this job last restored or saved. */
    private long lastSeen = UNKNOWN;

    public CheckpointFolder(Path path) {
        this.path = path;
    }

    /** The JDK's messages for these failures name only the file. */
    public static String describe(IOException failure) {
        String file = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (failure instanceof AccessDeniedException) {
            return file + ": permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return file + " does not exist";
        }
        return failure instanceof NotDirectoryException ? file + " is not a folder" : file;
    }

    static FileChannel createPrivateFile(Path file) throws IOException {
        return FileChannel.open(file, Set.of(CREATE_NEW, WRITE), permissions(file, "rw-------"));
    }

    private static FileAttribute<?>[] permissions(Path file, String mode) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private List<Path> entries(String pattern) throws IOException {
        try (Stream<Path> all = Files.list(path)) {
            return all.filter(entry -> String.valueOf(entry.getFileName()).matches(pattern))
                    .toList();
        } catch (NoSuchFileException e) {
            if (Files.isSymbolicLink(path)) {
                throw new IOException(path + " is a link to a folder that does not exist", e);
            }
            return List.of();
        }
    }

    /** Newest first. */
    public List<Path> checkpoints() throws IOException {
        if (Files.exists(CheckpointManifest.partFile(path, 0)) && Files.exists(path.resolve(CheckpointManifest.FILE))) {
            throw new IOException(path + " is one checkpoint; name the folder that holds it");
        }
        return entries(COMMITTED + "[0-9]{6,18}").stream()
                .sorted(Comparator.comparingLong(CheckpointFolder::numberOf).reversed())
                .toList();
    }

    /** What saves have left that were cut short, or are under way. */
    public List<Path> unfinished() throws IOException {
        return entries(UNFINISHED + "[0-9a-f]{16}");
    }

    private static long numberOf(Path checkpoint) {
        return Long.parseLong(String.valueOf(checkpoint.getFileName()).substring(COMMITTED.length()));
    }

    private static long newestOf(List<Path> checkpoints) {
        return checkpoints.isEmpty() ? 0 : numberOf(checkpoints.get(0));
    }

    /** Says that this job goes on from what {@link #checkpoints} gave, of which so many were damaged. */
    public void restored(List<Path> checkpoints, int passedOver) {
        lastSeen = newestOf(checkpoints);
        damaged.addAll(checkpoints.subList(0, passedOver));
    }

    /** Makes the folder and takes it for this job. Gives the subfolder for the parts. */
    public Path begin() throws IOException {
        if (!Files.isDirectory(path)) {
            create();
        }
        if (lock == null) {
            lock = takeLock();
        }
        long newest = newestOf(checkpoints());
        if (lastSeen != UNKNOWN && newest > lastSeen) {
            throw anotherJob("has saved there since this one last did, or restored");
        }
        lastSeen = newest;
        for (Path left : entries("(" + UNFINISHED + "|" + DISCARDED + ")[0-9a-f]{16}")) {
            delete(left);
        }
        return Files.createDirectory(freshName(UNFINISHED), permissions(path, "rwx------"));
    }

    private void create() throws IOException {
        Path existing = path;
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        try {
            Files.createDirectories(path, permissions(path, "rwx------"));
        } catch (FileAlreadyExistsException e) {
            throw new NotDirectoryException(e.getFile());
        }
        for (Path made = path; !made.equals(existing); ) {
            made = Objects.requireNonNull(made.getParent());
            force(made);
        }
        if (lock != null) {
            // Its file has been deleted with the folder.
            lock.close();
            lock = null;
        }
    }

    private FileChannel takeLock() throws IOException {
        FileChannel file =
                FileChannel.open(path.resolve("lock"), Set.of(CREATE, WRITE), permissions(path, "rw-------"));
        try {
            if (file.tryLock() != null) {
                return file;
            }
        } catch (IOException | OverlappingFileLockException e) {
            // The file system has no locks, or this job knows the folder by two names. The checkpoints' numbers remain.
            return file;
        }
        file.close();
        throw new IOException(anotherJob("is running and saves there").getMessage()
                + " If that job's host has crashed, delete " + path.resolve("lock") + ".");
    }

    private static IOException anotherJob(String what) {
        return new IOException("another job " + what + ". Give each job its own folder.");
    }

    /** No host has looked for this name before, so none remembers that it was missing. */
    private Path freshName(String prefix) {
        return path.resolve(String.format(
                Locale.ROOT, "%s%016x", prefix, ThreadLocalRandom.current().nextLong()));
    }

    /** Takes a subfolder whose parts are on disk. */
    public void commit(Path unfinished, CheckpointManifest manifest) throws IOException {
        manifest.write(unfinished);
        force(unfinished);
        List<Path> earlier = checkpoints();
        if (newestOf(earlier) > lastSeen) {
            throw anotherJob("has saved there at the same time");
        }
        Path committed = path.resolve(String.format(Locale.ROOT, "%s%06d", COMMITTED, lastSeen + 1));
        try {
            Files.move(unfinished, committed, StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException e) {
            // An NFS client that repeats a rename is told that the source is gone.
            if (!Files.isDirectory(committed)
                    || !CheckpointManifest.read(committed).parts().equals(manifest.parts())) {
                throw e;
            }
        }
        lastSeen++;
        force(path);
        int kept = 1;
        for (Path old : earlier) {
            if (damaged.remove(old) || ++kept > KEPT) {
                discard(old);
            }
        }
    }

    /** Renames it first, so that a crash leaves no half of a checkpoint. What cannot go now goes with a later save. */
    public void discard(Path subfolder) {
        try {
            delete(Files.move(subfolder, freshName(DISCARDED), StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            // A full disk may have no room for the new name.
            if (String.valueOf(subfolder.getFileName()).startsWith(UNFINISHED)) {
                delete(subfolder);
            }
        }
    }

    /** Follows no link. */
    private static void delete(Path subfolder) {
        try (Stream<Path> files = Files.walk(subfolder, 1)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            // NFS keeps a file that some process still has open. A later save tries again.
        }
    }

    private static void force(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (AccessDeniedException e) {
            // A folder above may be one that can be passed but not read.
        } catch (IOException e) {
            // That is how a file system says that it writes folders through by itself.
            if (!String.valueOf(e.getMessage()).matches("(?i).*(invalid argument|not supported).*")) {
                throw e;
            }
        }
    }
}
