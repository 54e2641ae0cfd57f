package jp.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jp.internal.objects.RuntimeOperation;
import karmi.reference.spi.PeerControl;
import karmi.transport.spi.host.ProcFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Tag("slow")
@Timeout(60)
class IdleSessionTest {
    private static final List<Thread> SERVERS = new CopyOnWriteArrayList<>();

    private static final RuntimeOperation NOTE =
            RuntimeOperation.ofStatic(IdleSessionTest.class, "note", args -> SERVERS.add(Thread.currentThread()));

    private static final RuntimeOperation NOTE_STATELESS = RuntimeOperation.ofStatic(
                    IdleSessionTest.class, "noteStateless", args -> SERVERS.add(Thread.currentThread()))
            .stateless();

    @BeforeEach
    void forgetServers() {
        SERVERS.clear();
    }

    @Test
    void onlyASessionThatLeftNothingIsClosedAndTheNextCallOpensAnother() throws InterruptedException {
        try (InJvmJob job = new InJvmJob(6)) {
            NOTE.callNode(job.node(5), 1);
            NOTE_STATELESS.callNode(job.node(5), 1);
            NOTE_STATELESS.callNode(job.node(5), 0);

            SERVERS.get(2).join();
            assertThat(PeerControl.of(job.node(5).peer(0)).route()).isEmpty();

            NOTE.callNode(job.node(5), 1);
            NOTE_STATELESS.callNode(job.node(5), 0);
            assertThat(SERVERS.get(3)).isSameAs(SERVERS.get(0));
            assertThat(SERVERS.get(4).isAlive()).isTrue();
        }
    }

    private static long sockets() throws IOException {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors
                    .filter(file -> ProcFiles.targetOf(file.toString()).startsWith("socket:"))
                    .count();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNodeThatHasCalledManyKeepsNoSocketAndStillReportsAThreadsEnd() throws Exception {
        try (InJvmJob job = new InJvmJob(18)) {
            long before = sockets();
            ExecutorService caller = Executors.newSingleThreadExecutor();
            caller.submit(() -> IntStream.range(1, 18).forEach(node -> NOTE.callNode(job.node(0), node)))
                    .get();
            while (sockets() > before) {
                Thread.sleep(100);
            }
            assertThat(SERVERS).hasSize(17).allMatch(Thread::isAlive);

            caller.submit(() -> NOTE.callNode(job.node(0), 1)).get();
            assertThat(SERVERS.get(17)).isSameAs(SERVERS.get(0));

            caller.shutdown();
            for (Thread server : SERVERS) {
                server.join();
            }
        }
    }
}
