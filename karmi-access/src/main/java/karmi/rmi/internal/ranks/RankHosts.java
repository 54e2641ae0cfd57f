package karmi.rmi.internal.ranks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import karmi.settings.KarmiSettings;
import karmi.transport.spi.host.ProcFiles;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/** The ranks of this JVM's job, and their hosts as far as they are known. */
public final class RankHosts {
    private static final int LONGEST_PAUSE_MILLIS = 500;

    private static @Nullable RankHosts own;

    private final ProcessRank rank;
    private final String host = System.getProperty("java.rmi.server.hostname", ProcFiles.hostName());
    private final RankDirectory directory;
    private final Map<Integer, String> hosts = new ConcurrentHashMap<>();

    private RankHosts(ProcessRank rank) {
        this.rank = rank;
        String home = System.getProperty("user.home");
        Path shared = Path.of(KarmiSettings.RENDEZVOUS.orElse(home + "/.karmi"));
        this.directory = new RankDirectory(
                shared.toAbsolutePath(), UUID.nameUUIDFromBytes(rank.job().getBytes(UTF_8)), rank);
    }

    public static synchronized RankHosts ofThisJob() {
        if (own == null) {
            ProcessRank rank = ProcessRank.of(System.getenv());
            own = new RankHosts(rank != null ? rank : new ProcessRank(0, 1, true, "", "", false));
            if (!own.rank.oneHost()) {
                own.signIn();
            }
        }
        return own;
    }

    /** A program that never asks for a host needs no directory, so a failure only warns. */
    private void signIn() {
        try {
            directory.signIn(host);
            Runtime.getRuntime().addShutdownHook(new Thread(directory::signOut, "karmi ranks"));
        } catch (IOException e) {
            System.err.println("karmi: Rank " + rank.number() + " cannot tell the others its host: " + e
                    + ". Name a directory that all hosts share with " + KarmiSettings.RENDEZVOUS + ".");
        } catch (IllegalStateException e) {
            // The JVM is shutting down already, and a later job sweeps the entry away.
        }
    }

    public int rank() {
        return rank.number();
    }

    public int size() {
        return rank.count();
    }

    public String hostOf(int other) throws RemoteException {
        Objects.checkIndex(other, size());
        if (rank.oneHost() || other == rank()) {
            return host;
        }
        String known = hosts.get(other);
        if (known == null) {
            known = await(other);
            hosts.put(other, known);
        }
        return known;
    }

    private String await(int other) throws RemoteException {
        long millis = KarmiSettings.RENDEZVOUS_MILLIS.orElse(60_000L);
        long start = System.nanoTime();
        for (long pause = 5; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            String found = directory.hostOf(other);
            if (found != null) {
                return found;
            }
            if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= millis) {
                throw new RemoteException("Rank " + other + " has not signed in at " + directory + " within " + millis
                        + " ms. It must call a method of karmi.rmi.Ranks, and its host must share that directory. Name another"
                        + " with " + KarmiSettings.RENDEZVOUS + ", or raise -Dkarmi.rendezvousMillis.");
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RemoteException("Interrupted while waiting for the host of rank " + other, e);
            }
        }
    }
}
