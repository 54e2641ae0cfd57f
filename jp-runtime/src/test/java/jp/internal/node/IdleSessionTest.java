package jp.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jp.internal.objects.RuntimeOperation;
import karmi.reference.spi.PeerControl;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
@Timeout(60)
class IdleSessionTest {
    private static final List<Thread> SERVERS = new CopyOnWriteArrayList<>();

    private static final RuntimeOperation NOTE =
            RuntimeOperation.ofStatic(IdleSessionTest.class, "note", args -> SERVERS.add(Thread.currentThread()));

    private static final RuntimeOperation NOTE_STATELESS = RuntimeOperation.ofStatic(
                    IdleSessionTest.class, "noteStateless", args -> SERVERS.add(Thread.currentThread()))
            .stateless();

    /** Gives the number of the connection that the call came by. */
    private static final RuntimeOperation CONNECTION =
            RuntimeOperation.ofStatic(IdleSessionTest.class, "connection", args -> {
                SERVERS.add(Thread.currentThread());
                return args.job().endpoint().cluster().callChain()[3];
            });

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

    @Test
    void aNodeThatHasCalledManyClosesItsConnectionsAndKeepsItsThreadsThere() throws Exception {
        try (InJvmJob job = new InJvmJob(18)) {
            List<Object> first = new ArrayList<>();
            for (int node = 1; node < 18; node++) {
                first.add(CONNECTION.callNode(job.node(0), node));
            }
            // Calling in a loop would keep the connection in use.
            for (long pause = 3000; first.get(0).equals(CONNECTION.callNode(job.node(0), 1)); pause *= 2) {
                Thread.sleep(pause);
            }
            assertThat(SERVERS.get(SERVERS.size() - 1)).isSameAs(SERVERS.get(0));
        }
    }
}
