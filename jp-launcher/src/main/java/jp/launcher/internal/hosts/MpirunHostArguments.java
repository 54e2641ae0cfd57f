package jp.launcher.internal.hosts;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.TemporaryFolder;

/**
 * Names hosts to {@code mpirun}. Up to Open MPI 4 it understands {@code USER@HOST} only in a host file, and forgets the
 * user if {@code --host} is given as well. So where any host has a user, each gets a file, which is there until the ranks
 * have started. Open MPI 5 cannot read several files, but takes a user in {@code --host}. One file for all hosts would not
 * do for both, since Open MPI 4 moves its own host to the front.
 */
public final class MpirunHostArguments {
    private final boolean needsFiles;
    private final List<Path> files = new ArrayList<>();

    public MpirunHostArguments(List<HostList.Entry> hosts, String mpirun) throws LaunchException {
        needsFiles = hosts.stream().anyMatch(host -> host.name().contains("@")) && isBeforeVersion5(mpirun);
    }

    private static boolean isBeforeVersion5(String mpirun) throws LaunchException {
        try (InputStream said = new ProcessBuilder(mpirun, "--version")
                .redirectErrorStream(true)
                .start()
                .getInputStream()) {
            return new String(said.readAllBytes(), StandardCharsets.US_ASCII).matches("(?s).*\\) [1-4]\\.[0-9].*");
        } catch (IOException e) {
            throw LaunchException.failure("Could not start mpirun: " + e.getMessage());
        }
    }

    public synchronized List<String> of(HostList.Entry host) throws LaunchException {
        if (!needsFiles) {
            return List.of("--host", host.name() + ":" + host.nodes());
        }
        String folder = TemporaryFolder.path();
        try {
            Path file = Files.createTempFile(Path.of(folder), "javaparty-", ".host");
            files.add(file);
            Files.writeString(file, host.name() + " slots=" + host.nodes() + "\n");
            return List.of("--hostfile", file.toString());
        } catch (IOException e) {
            throw LaunchException.failure("Could not write a host file for mpirun in " + folder + ". Set TMPDIR.");
        }
    }

    public synchronized void removeFiles() {
        for (Path file : files) {
            boolean unused = file.toFile().delete();
        }
        files.clear();
    }
}
