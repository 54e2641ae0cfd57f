package karmi.rmi.internal.ranks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which the ranks of one job note their hosts, in a file each. An entry outlives its rank, since a slower one may
 * yet ask. So the last rank to leave removes the folder. It needs no locks, and so works on NFS.
 */
final class RankDirectory {
    private static final String PREFIX = "ranks-";
    private static final String LEFT = ".left";

    /** A job whose ranks were killed leaves its folder behind. */
    private static final long KEPT_MILLIS = TimeUnit.DAYS.toMillis(30);

    private final Path shared;
    private final Path folder;
    private final ProcessRank rank;

    RankDirectory(Path shared, UUID job, ProcessRank rank) {
        this.shared = shared;
        this.folder = shared.resolve(PREFIX + job);
        this.rank = rank;
    }

    void signIn(String host) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.deleteIfExists(folder.resolve(rank.number() + LEFT));
        Path draft = Files.writeString(folder.resolve(rank.number() + ".draft"), host);
        Files.move(draft, entryOf(rank.number()), StandardCopyOption.ATOMIC_MOVE);
        if (rank.number() == 0) {
            sweep();
        }
    }

    private Path entryOf(int number) {
        return folder.resolve(Integer.toString(number));
    }

    @SuppressWarnings("StreamResourceLeak") // It is closed at once.
    @Nullable
    String hostOf(int number) {
        try {
            // An NFS client remembers for up to a minute that a name was missing, unless its directory is opened.
            Files.newDirectoryStream(folder).close();
            return Files.readString(entryOf(number));
        } catch (IOException e) {
            return null;
        }
    }

    void signOut() {
        try {
            Files.createFile(folder.resolve(rank.number() + LEFT));
        } catch (IOException e) {
            return;
        }
        String[] left = folder.toFile().list((in, name) -> name.endsWith(LEFT));
        if (left != null && left.length == rank.count()) {
            remove(folder.toFile());
        }
    }

    private void sweep() {
        long expired = System.currentTimeMillis() - KEPT_MILLIS;
        for (File other : entriesOf(shared.toFile())) {
            if (other.getName().matches(PREFIX + "[-0-9a-f]{36}")
                    && !Files.isSymbolicLink(other.toPath())
                    && other.lastModified() < expired) {
                remove(other);
            }
        }
    }

    /** Two ranks may do this at once. */
    private static void remove(File folder) {
        for (File entry : entriesOf(folder)) {
            boolean unused = entry.delete();
        }
        boolean unused = folder.delete();
    }

    private static File[] entriesOf(File folder) {
        File[] entries = folder.listFiles();
        return entries == null ? new File[0] : entries;
    }

    @Override
    public String toString() {
        return shared.toString();
    }
}
