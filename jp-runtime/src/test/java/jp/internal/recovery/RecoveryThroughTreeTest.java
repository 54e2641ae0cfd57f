package jp.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import jp.internal.migration.ObjectMigration;
import jp.internal.node.Box;
import jp.internal.node.Boxes;
import jp.internal.node.InJvmJob;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import karmi.reference.spi.PeerControl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** After a death, the caller's node talks to its parent in the tree, and otherwise only to the nodes that it needs. */
@Timeout(60)
class RecoveryThroughTreeTest {
    private static final int NODES = 12;
    private static final int CALLER = 11;
    private static final int PARENT = 2;
    private static final int DYING = 1;

    /** A child of the dying node. */
    private static final int FAR = 7;

    private static final CountDownLatch BEGUN = new CountDownLatch(1);
    private static final AtomicBoolean ENDED = new AtomicBoolean();

    private static final RuntimeOperation ORPHAN =
            RuntimeOperation.ofStatic(RecoveryThroughTreeTest.class, "orphan", args -> {
                BEGUN.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException expected) {
                    // Long enough for a caller that does not wait to overtake it.
                    Thread.sleep(700);
                }
                return ENDED.getAndSet(true);
            });

    private static final RuntimeOperation PASS_ON = RuntimeOperation.ofStatic(
            RecoveryThroughTreeTest.class, "passOn", args -> ORPHAN.callNode(args.job(), FAR));

    private final InJvmJob job = new InJvmJob(NODES);

    @AfterEach
    void close() {
        job.close();
    }

    private List<Integer> calledByCaller() {
        return IntStream.range(0, CALLER)
                .filter(node ->
                        !PeerControl.of(job.node(CALLER).peer(node)).route().isEmpty())
                .boxed()
                .toList();
    }

    @Test
    void aFailedCallWaitsForItsOrphan() throws InterruptedException {
        CompletableFuture<Boolean> endedAtFailure = CompletableFuture.supplyAsync(() -> {
            assertThatThrownBy(() -> PASS_ON.callNode(job.node(CALLER), DYING)).isInstanceOf(RemoteError.class);
            return ENDED.get();
        });
        BEGUN.await();
        job.kill(DYING);
        assertThat(endedAtFailure.join()).isTrue();
        assertThat(calledByCaller()).containsExactly(DYING, PARENT, FAR);
    }

    @Test
    void anObjectThatLeftInTimeIsFoundAndAnotherIsLost() {
        Box escaping = job.newBox(DYING);
        Box escaped = job.pass(escaping, CALLER);
        Box lost = job.pass(job.newBox(DYING), CALLER);
        assertThat(ObjectMigration.migrate(escaping, FAR)).isTrue();
        job.kill(DYING);
        assertThat(Boxes.increment(escaped)).isEqualTo(1);
        assertThatThrownBy(() -> Boxes.increment(lost)).isInstanceOf(RemoteError.class);
        assertThat(calledByCaller()).isSubsetOf(DYING, PARENT, FAR);
    }
}
