package jp.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeTree;
import jp.internal.node.InJvmJob;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BroadcastTest {
    /** Nodes 1, 2 and 5 are relays, and node 21 is on the third level. */
    private static final int NODES = 22;

    private static volatile Function<Job, Object> body = Job::node;

    private static final RuntimeOperation RUN =
            RuntimeOperation.ofStatic(BroadcastTest.class, "run", args -> body.apply(args.job()));

    private final InJvmJob job = new InJvmJob(NODES);
    private final CountDownLatch over = new CountDownLatch(1);

    @AfterEach
    void closeJob() {
        over.countDown();
        job.close();
    }

    private static List<Integer> allBut(Integer... missing) {
        return IntStream.range(0, NODES)
                .boxed()
                .filter(node -> !List.of(missing).contains(node))
                .toList();
    }

    private void freeze() {
        try {
            over.await();
        } catch (InterruptedException e) {
            // That is how a node's death ends its calls.
        }
    }

    @Test
    void asksEachNodeOnceAndOnlyFromANeighbour() {
        for (int origin : List.of(0, 5, 21)) {
            List<Integer> asked = new CopyOnWriteArrayList<>();
            body = node -> {
                asked.add(node.node());
                int caller = node.endpoint().cluster().caller();
                return node.node() == origin
                        || NodeTree.neighboursOf(node.node(), NODES).contains(caller);
            };
            List<NodeAnswer> answers = Broadcast.gather(job.node(origin), RUN);
            assertThat(answers).map(NodeAnswer::node).isEqualTo(allBut());
            assertThat(answers).map(NodeAnswer::get).containsOnly(true);
            assertThat(asked).containsExactlyInAnyOrderElementsOf(allBut());
        }
    }

    @Test
    void aFewNodesAreAskedDirectlyAndManyThroughTheTree() {
        try (InJvmJob failFast = new InJvmJob(9, false)) {
            body = node -> node.endpoint().cluster().caller();
            BitSet nodes = new BitSet();
            nodes.set(6, 9);
            assertThat(Broadcast.gatherFrom(nodes, failFast.node(0), RUN))
                    .map(NodeAnswer::get)
                    .containsExactly(0, 0, 0);
            nodes.set(3, 9);
            assertThat(Broadcast.gatherFrom(nodes, failFast.node(0), RUN))
                    .map(NodeAnswer::get)
                    .containsExactly(0, 0, 1, 1, 1, 1);
        }
    }

    @Test
    void goesAroundRelaysThatAreDeadOrDieMeanwhile() {
        job.kill(1);
        body = node -> {
            if (node.node() == 5) {
                job.kill(5);
            }
            return node.node();
        };
        assertThat(Broadcast.gather(job.node(9), RUN)).map(NodeAnswer::get).isEqualTo(allBut(1, 5));
    }

    @Test
    void keepsAFailureToItsOwnNode() {
        body = node -> switch (node.node()) {
            case 5 -> throw new IllegalStateException("five");
            case 1 -> Thread.currentThread();
            default -> node.node();
        };
        List<NodeAnswer> answers = Broadcast.gather(job.node(0), RUN);
        assertThat(answers.get(1).failure()).isInstanceOf(RemoteError.class);
        assertThatThrownBy(answers.get(5)::get).hasMessage("five");
        assertThat(answers)
                .filteredOn(answer -> answer.failure() == null)
                .map(NodeAnswer::get)
                .isEqualTo(allBut(1, 5));
    }

    @Test
    void aFrozenRelayHidesNoOtherNode() {
        body = node -> {
            if (node.node() == 1) {
                freeze();
            }
            return node.node();
        };
        assertThat(Broadcast.gatherWithin(Duration.ofSeconds(50), allBut(1), job.node(0), RUN))
                .map(NodeAnswer::get)
                .isEqualTo(allBut(1));
        assertThat(Broadcast.gatherWithin(Duration.ofMillis(100), List.of(1), job.node(0), RUN))
                .isEmpty();
    }

    @Test
    void visitsTheOthersAsTheCallingThread() {
        job.kill(2);
        List<Integer> visited = new CopyOnWriteArrayList<>();
        body = node -> node.endpoint().cluster().originOfThread() == 6 && visited.add(node.node());
        Broadcast.visitOthers(job.node(6), RUN);
        assertThat(visited).containsExactlyInAnyOrderElementsOf(allBut(2, 6));
    }
}
