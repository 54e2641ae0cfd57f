package jp.internal.async;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import jp.internal.migration.ObjectMigration;
import jp.internal.node.Box;
import jp.internal.node.InJvmJob;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Calls to one object on each of 23 nodes, from node 2, so that some pass through two others. */
@Timeout(60)
class LargeGroupTest {
    private static final int NODES = 23;
    private static final int CALLER = 2;

    /** Two steps from the caller's own children. */
    private static final int FARTHEST = 1;

    private static final CyclicBarrier ALL = new CyclicBarrier(NODES);

    private static final RuntimeOperation COUNT =
            RuntimeOperation.of(LargeGroupTest.class, Box.class, "count()I", (box, args) -> ++box.count);

    private static final RuntimeOperation MEET =
            RuntimeOperation.of(LargeGroupTest.class, Box.class, "meet()I", (box, args) -> {
                ALL.await();
                if (args.job().node() == FARTHEST) {
                    throw new IllegalStateException("far");
                }
                return args.job().node();
            });

    private final InJvmJob job = new InJvmJob(NODES, false);
    private final AsyncNode here = AsyncNode.of(job.node(CALLER));
    private final List<Box> originals =
            IntStream.range(0, NODES).mapToObj(job::newBox).toList();
    private final List<Box> group =
            originals.stream().map(box -> job.pass(box, CALLER)).toList();

    @AfterEach
    void close() {
        job.close();
    }

    private List<CompletableFuture<Integer>> startAll(RuntimeOperation operation) {
        return here.caller().startAll(group, operation::tell, true);
    }

    @Test
    void allCallsRunAtOnceAndTheCallerSendsOnlyToItsChildren() {
        List<CompletableFuture<Integer>> calls = startAll(MEET);
        assertThatThrownBy(calls.get(FARTHEST)::join).hasRootCauseMessage("far");
        for (int node = 0; node < NODES; node++) {
            assertThat(node == FARTHEST || calls.get(node).join() == node).isTrue();
        }
        assertThat(here.senders()).map(sender -> sender.node).containsExactlyInAnyOrder(3, 4, 5, 6);
    }

    @Test
    void noCallOvertakesAnother() {
        for (int round = 0; round < 10; round++) {
            List<List<CompletableFuture<Integer>>> steps = new ArrayList<>();
            for (int step = 0; step < 6; step++) {
                steps.add(
                        (round + step) % 3 != 1
                                ? startAll(COUNT)
                                : group.stream()
                                        .map(box -> here.caller().<Box, Integer>start(box, COUNT::tell, true))
                                        .toList());
            }
            for (int step = 0; step < 6; step++) {
                assertThat(steps.get(step)).map(CompletableFuture::join).containsOnly(6 * round + step + 1);
            }
        }
    }

    @Test
    void theCallerLearnsOfAMove() {
        assertThat(ObjectMigration.migrate(originals.get(FARTHEST), 9)).isTrue();
        assertThat(startAll(COUNT)).map(CompletableFuture::join).containsOnly(1);
        assertThat(Handles.nodeOf(group.get(FARTHEST))).isEqualTo(9);
    }
}
