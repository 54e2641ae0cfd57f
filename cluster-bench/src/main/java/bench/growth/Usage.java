package bench.growth;

import bench.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import karmi.transport.spi.host.ProcFiles;

/**
 * What one process holds at one moment, as Linux tells. Memory is in bytes.
 *
 * @param own the part of the resident memory that no other process can share
 * @param shared the pages of the shared-memory file that it has made
 */
record Usage(Sockets sockets, long threads, long descriptors, long resident, long own, long shared) {
    static Usage of(long pid, Sockets sockets) throws IOException, InterruptedException {
        Path process = Path.of("/proc", Long.toString(pid));
        List<String> status = Files.readAllLines(process.resolve("status"), StandardCharsets.ISO_8859_1);
        File[] descriptors =
                Objects.requireNonNull(process.resolve("fd").toFile().listFiles());
        long shared = 0;
        for (File descriptor : descriptors) {
            if (ProcFiles.targetOf(descriptor.getPath()).startsWith("/dev/shm/")) {
                shared += allocated(descriptor);
            }
        }
        return new Usage(
                sockets,
                field(status, "Threads:"),
                descriptors.length,
                field(status, "VmRSS:") << 10,
                field(status, "RssAnon:") << 10,
                shared);
    }

    private static long field(List<String> status, String name) {
        String line =
                status.stream().filter(it -> it.startsWith(name)).findFirst().orElseThrow();
        return Long.parseLong(line.replaceAll("[^0-9]", ""));
    }

    /** The file is sparse, and Java can only tell its length. */
    private static long allocated(File file) throws IOException, InterruptedException {
        String line = Commands.run(new ProcessBuilder("du", "--dereference-args", "--block-size=1", file.getPath()))
                .lines()
                .get(0);
        return Long.parseLong(line.substring(0, line.indexOf('\t')));
    }
}
