package jp.internal.async;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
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
import jp.lang.RemoteError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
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
                return args.job().node();
            });

    private static final RuntimeOperation FAIL =
            RuntimeOperation.of(LargeGroupTest.class, Box.class, "fail()I", (box, args) -> {
                throw new IllegalStateException("on " + args.job().node());
            });

    private static final RuntimeOperation ECHO = RuntimeOperation.of(
            LargeGroupTest.class, Box.class, "echo(Ljava/lang/Object;)Ljava/lang/Object;", (box, args) -> args.get(0));

    private static final RuntimeOperation FILL = RuntimeOperation.of(
            LargeGroupTest.class,
            Box.class,
            "fill()[I",
            (box, args) -> IntStream.range(0, 100_000 + args.job().node()).toArray());

    /** Counts how often it has been read, and fails at a given time. */
    private static final class Counted implements Serializable {
        private static final long serialVersionUID = 1L;

        private final int failingRead;
        private int reads;

        Counted(int failingRead) {
            this.failingRead = failingRead;
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            if (++reads == failingRead) {
                throw new IOException("unreadable");
            }
        }
    }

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
        for (int node = 0; node < NODES; node++) {
            assertThat(calls.get(node).join()).isEqualTo(node);
        }
        assertThat(here.senders()).map(sender -> sender.node).containsExactlyInAnyOrder(3, 4, 5, 6);
        assertThatThrownBy(startAll(FAIL).get(FARTHEST)::join).hasRootCauseMessage("on " + FARTHEST);
    }

    private <R> List<CompletableFuture<R>> echo(R value) {
        return here.caller().startAll(group, box -> ECHO.tell(box, value), true);
    }

    @Test
    void objectsAndReferencesTakeTheTreeAndNoRelayReadsThem() {
        assertThat(echo("text")).map(CompletableFuture::join).containsOnly("text");
        assertThat(echo(new double[] {1, 2}))
                .allSatisfy(call -> assertThat(call.join()).containsExactly(1, 2));
        Box own = originals.get(CALLER);
        assertThat(echo(own)).allSatisfy(call -> assertThat(call.join()).isSameAs(own));
        assertThat(here.senders()).map(sender -> sender.node).containsExactlyInAnyOrder(3, 4, 5, 6);

        // The argument and the result are each copied once, and sent once.
        echo(new Counted(0)).forEach(CompletableFuture::join);
        List<CompletableFuture<Counted>> calls = echo(new Counted(0));
        for (int node = 0; node < NODES; node++) {
            assertThat(calls.get(node).join().reads).isEqualTo(node == CALLER ? 2 : 4);
        }
    }

    @Test
    @Tag("slow")
    void aValueThatCannotBeReadFailsOnlyItsCall() {
        echo(new Counted(0)).forEach(CompletableFuture::join);
        assertThatThrownBy(echo(new Counted(2)).get(FARTHEST)::join)
                .cause()
                .hasMessageContainingAll("has not run", "node 1 could not read it")
                .matches(error -> !((RemoteError) error).mayHaveRun());
        assertThatThrownBy(echo(new Counted(4)).get(FARTHEST)::join)
                .cause()
                .hasMessageContainingAll("has run, but its result did not arrive", "node 2 could not read it");
        assertThat(startAll(COUNT)).map(CompletableFuture::join).containsOnly(1);
    }

    @Test
    @Tag("slow")
    void aLargeResultComesBackStraightAndLeavesNothingOnTheWay() throws InterruptedException {
        List<CompletableFuture<int[]>> calls = here.caller().startAll(group, FILL::tell, true);
        for (int node = 0; node < NODES; node++) {
            assertThat(calls.get(node).join()).hasSize(100_000 + node);
            while (AsyncNode.of(job.node(node)).senders().stream().anyMatch(sender -> sender.oldestCall() != null)) {
                Thread.sleep(5);
            }
        }
        assertThat(AsyncNode.of(job.node(FARTHEST)).senders())
                .map(sender -> sender.node)
                .contains(CALLER);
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
