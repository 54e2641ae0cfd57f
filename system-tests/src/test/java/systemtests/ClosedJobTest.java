package systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What others on the host can see of a job, read from {@code /proc}. */
@EnabledOnOs(OS.LINUX)
class ClosedJobTest {
    private static final String LISTEN = "0A";

    @Test
    void eachNodeListensOnlyOnLoopbackAndTheLauncherOnNone() throws Exception {
        try (Running job = Fixtures.job(3, "Linger").start()) {
            for (long node : EndOfJobTest.nodesOf(job)) {
                assertThat(listeningAddresses(node))
                        .hasSize(2)
                        .allMatch(address -> address.matches("(0{16}FFFF0000)?0100007F:.*"));
                assertThat(Files.readString(Path.of("/proc/" + node + "/cmdline"), ISO_8859_1))
                        .doesNotContainPattern("[0-9a-f]{32}");
            }
            assertThat(listeningAddresses(job.pid())).isEmpty();
            job.finish().assertSuccess();
        }
    }

    @Test
    void jobOfOneNodeDoesNotListen() throws Exception {
        try (Running job = Fixtures.job(1, "Linger").start()) {
            assertThat(listeningAddresses(EndOfJobTest.nodesOf(job)[0])).isEmpty();
            job.finish().assertSuccess();
        }
    }

    @Test
    void idleJobComesToRest() throws Exception {
        try (Running job = Fixtures.job(3, "Linger").start()) {
            List<Long> pids = new ArrayList<>(List.of(job.pid()));
            for (long node : EndOfJobTest.nodesOf(job)) {
                pids.add(node);
            }
            // A thread that polled would use at least tens of milliseconds in every one of these seconds.
            Running.await().until(() -> {
                long before = cpuMillis(pids);
                Thread.sleep(1000);
                return cpuMillis(pids) - before <= 20;
            });
            job.finish().assertSuccess();
        }
    }

    private static long cpuMillis(List<Long> pids) {
        return pids.stream()
                .mapToLong(pid -> ProcessHandle.of(pid)
                        .orElseThrow()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toMillis())
                .sum();
    }

    private static List<String> listeningAddresses(long pid) throws IOException {
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException e) {
                    // It was closed meanwhile.
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = line.strip().split(" +", -1);
                if (columns[3].equals(LISTEN) && open.contains("socket:[" + columns[9] + "]")) {
                    addresses.add(columns[1]);
                }
            }
        }
        return addresses;
    }
}
