package jp.internal.async;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import jp.internal.node.Box;
import jp.internal.node.InJvmJob;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Asynchronous calls between three nodes in this JVM. The operations' names end in a descriptor, as those of methods do. */
class AsyncNodeTest {
    private static final Semaphore ENTERED = new Semaphore(0);
    private static final Semaphore MAY_LEAVE = new Semaphore(0);

    private static final RuntimeOperation COUNT = RuntimeOperation.of(
            AsyncNodeTest.class, Box.class, "count()", (box, args) -> args.job().node() + ":" + ++box.count);

    private static final RuntimeOperation BLOCK =
            RuntimeOperation.of(AsyncNodeTest.class, Box.class, "block()", (box, args) -> {
                ENTERED.release();
                MAY_LEAVE.acquire();
                return null;
            });

    private final InJvmJob job = new InJvmJob(3);

    @AfterEach
    void close() {
        job.close();
    }

    private CompletableFuture<String> start(int node, Box box, RuntimeOperation operation) {
        return AsyncNode.of(job.node(node)).caller().start(box, operation::tell, true);
    }

    @Test
    void eachNodeRunsTheCallsOfEachOtherInOrder() {
        for (int from = 0; from < 3; from++) {
            for (int home = 0; home < 3; home++) {
                Box box = job.pass(job.newBox(home), from);
                List<CompletableFuture<String>> calls = new ArrayList<>();
                for (int call = 0; call < 100; call++) {
                    calls.add(start(from, box, COUNT));
                }
                for (int call = 0; call < 100; call++) {
                    assertThat(calls.get(call).join()).isEqualTo(home + ":" + (call + 1));
                }
            }
        }
    }

    @Test
    void deathFailsOnlyTheCallsToTheDeadNode() throws InterruptedException {
        Box doomed = job.pass(job.newBox(2), 1);
        CompletableFuture<String> running = start(1, doomed, BLOCK);
        ENTERED.acquire();
        assertThat(AsyncNode.of(job.node(1)).titleOfCallTo(2)).isEqualTo("AsyncNodeTest.block");
        assertThat(AsyncNode.of(job.node(0)).titleOfCallTo(2)).isNull();

        job.kill(2);

        assertThat(running)
                .failsWithin(Duration.ofSeconds(30))
                .withThrowableOfType(ExecutionException.class)
                .havingCause()
                .isInstanceOf(RemoteError.class)
                .withMessageContainingAll("may have run", "Node 2 was killed");
        MAY_LEAVE.release();
        assertThat(start(1, job.pass(job.newBox(0), 1), COUNT).join()).isEqualTo("0:1");
    }
}
