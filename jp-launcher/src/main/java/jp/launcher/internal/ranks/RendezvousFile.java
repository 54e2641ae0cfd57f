package jp.launcher.internal.ranks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.TemporaryFolder;
import jp.launcher.internal.options.JobPlan;
import jp.spi.control.JobTicket;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;
import karmi.transport.tcp.spi.Encryption;

/** The file in which rank 0 tells the other ranks its gate and the job's ticket. It exists only while they gather. */
public final class RendezvousFile {
    record Invitation(JobTicket ticket, List<String> gate) {}

    private static final String PRIVATE = "rw-------";

    private final List<Path> files = new ArrayList<>();
    private final Set<Path> foreign = new HashSet<>();
    private final boolean oneHost;
    private final boolean tls;

    public RendezvousFile(ProcessRank rank, JobPlan plan) {
        oneHost = rank.oneHost();
        tls = plan.network().encryption() == Encryption.ALL;
        String chosen = plan.rendezvous();
        List<String> directories = new ArrayList<>();
        if (chosen != null) {
            directories.add(chosen);
        } else {
            // Either may be the one that is shared and can be written.
            directories.add(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
            directories.add("");
            if (oneHost) {
                directories.add(0, TemporaryFolder.path());
            }
        }
        String job = rank.job() + " " + plan.program().mainClass();
        String name = ".javaparty-" + UUID.nameUUIDFromBytes(job.getBytes(UTF_8));
        for (String directory : directories) {
            Path file = Path.of(directory, name).toAbsolutePath();
            if (!files.contains(file)) {
                files.add(file);
            }
        }
    }

    /** On one host the first directory that can be written is enough. */
    void publish(Invitation invitation) throws LaunchException {
        StringJoiner reasons = new StringJoiner("; ");
        boolean published = false;
        for (int i = 0; i < files.size() && !(published && oneHost); i++) {
            Path file = files.get(i);
            try {
                write(file, invitation.ticket().text() + "\n" + String.join("\n", invitation.gate()) + "\n");
                published = true;
            } catch (IOException e) {
                reasons.add(file.getParent()
                        + (e instanceof NoSuchFileException ? " does not exist" : " cannot be written"));
            }
        }
        if (!published) {
            throw LaunchException.failure(
                    "The ranks have no place to meet: " + reasons + ". Name a shared directory with --rendezvous.");
        }
    }

    /** Closing flushes it to an NFS server, and the rename shows it whole. Neither locks nor notifications are needed. */
    private static void write(Path file, String text) throws IOException {
        Path draft = file.resolveSibling(
                file.getFileName() + "." + ProcessHandle.current().pid());
        Files.createFile(draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(PRIVATE)));
        try {
            Files.writeString(draft, text);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * What can be seen just now. One may be a dead job's, whose gate then refuses.
     *
     * @throws LaunchException if this rank has {@code --tls}, and rank 0 has not. The other way round, the ticket sees to it.
     */
    @SuppressWarnings("StreamResourceLeak") // It is closed at once.
    List<Invitation> look() throws LaunchException {
        List<Invitation> found = new ArrayList<>();
        for (Path file : files) {
            try {
                // An NFS client remembers for up to a minute that a name was missing, unless its directory is opened.
                Files.newDirectoryStream(Objects.requireNonNull(file.getParent()))
                        .close();
                List<String> lines = isOwn(file) ? Files.readAllLines(file) : List.of();
                if (lines.size() > 1) {
                    found.add(new Invitation(JobTicket.parse(lines.get(0)), lines.subList(1, lines.size())));
                }
            } catch (IOException | IllegalArgumentException e) {
                // It is not there yet.
            }
        }
        if (tls && found.stream().anyMatch(invitation -> invitation.ticket().encryption() != Encryption.ALL)) {
            throw LaunchException.failure("A rank on " + ProcFiles.hostName()
                    + " has --tls, but rank 0 does not, and rank 0 decides. Give --tls to every rank.");
        }
        return found;
    }

    /** Whoever writes the file decides what the ranks run, so another user's is not believed. */
    private boolean isOwn(Path file) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class, NOFOLLOW_LINKS);
        UserPrincipal user = userIn(Objects.requireNonNull(file.getParent()));
        if (!attributes.owner().equals(user)) {
            if (foreign.add(file)) {
                LauncherMessages.report(
                        "A rank on " + ProcFiles.hostName() + " ignores " + file + ", since it belongs to "
                                + attributes.owner().getName() + " and not to " + user.getName() + ".");
            }
            return false;
        }
        return attributes.isRegularFile()
                && PosixFilePermissions.toString(attributes.permissions()).endsWith("------");
    }

    /** The owner of a file that this process makes, since NFS may show a user under another name and number. */
    private static UserPrincipal userIn(Path directory) throws IOException {
        Path probe = Files.createTempFile(
                Files.isWritable(directory) ? directory : Path.of(TemporaryFolder.path()), ".javaparty-", ".owner");
        try {
            return Files.getOwner(probe, NOFOLLOW_LINKS);
        } finally {
            Files.delete(probe);
        }
    }

    /** Whether the file could ever appear. Another host may be able to write where this one cannot. */
    boolean isPossible() {
        return files.stream()
                .map(file -> Objects.requireNonNull(file.getParent()))
                .anyMatch(directory -> Files.isDirectory(directory) && (!oneHost || Files.isWritable(directory)));
    }

    void withdraw() {
        for (Path file : files) {
            boolean unused = file.toFile().delete();
        }
    }

    String places() {
        return files.stream().map(file -> String.valueOf(file.getParent())).collect(Collectors.joining(" or "));
    }
}
