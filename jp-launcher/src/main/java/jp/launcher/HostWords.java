package jp.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Names hosts to {@code mpirun}. It understands {@code USER@HOST} only in a host file, and forgets the user if {@code
 * --host} is given as well. So where any host has a user, each gets a file, which is there until the ranks have started.
 */
final class HostWords {
    private final boolean needsFiles;
    private final List<Path> files = new ArrayList<>();

    HostWords(List<HostList.Entry> hosts) {
        needsFiles = hosts.stream().anyMatch(host -> host.name().contains("@"));
    }

    synchronized List<String> of(HostList.Entry host) throws LaunchException {
        if (!needsFiles) {
            return List.of("--host", host.name() + ":" + host.nodes());
        }
        String folder = Host.temporaryFolder();
        try {
            Path file = Files.createTempFile(Path.of(folder), "javaparty-", ".host");
            files.add(file);
            Files.writeString(file, host.name() + " slots=" + host.nodes() + "\n");
            return List.of("--hostfile", file.toString());
        } catch (IOException e) {
            throw LaunchException.failure("Could not write a host file for mpirun in " + folder + ". Set TMPDIR.");
        }
    }

    synchronized void removeFiles() {
        for (Path file : files) {
            boolean unused = file.toFile().delete();
        }
        files.clear();
    }
}
