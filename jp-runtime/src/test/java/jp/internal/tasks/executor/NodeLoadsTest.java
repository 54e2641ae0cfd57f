package jp.internal.tasks.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.internal.tasks.executor.NodeLoads.Load;
import org.junit.jupiter.api.Test;

class NodeLoadsTest {
    private static final long QUICK = NodeLoads.WINDOW_NANOS / 2;
    private static final long SLOW = NodeLoads.WINDOW_NANOS * 2;

    /** Sends what the nodes will take of so many tasks. */
    private static List<Load> fill(NodeLoads loads, int waiting) {
        List<Load> sent = new ArrayList<>();
        while (sent.size() < waiting) {
            Load load = loads.hasFreeCore() ? loads.withFreeCore() : loads.withRoom(waiting - sent.size());
            if (load == null) {
                break;
            }
            loads.sent(load);
            sent.add(load);
        }
        return sent;
    }

    private static void run(NodeLoads loads, int rounds, long nanos) {
        for (int round = 0; round < rounds; round++) {
            fill(loads, 1_000_000).forEach(load -> loads.ran(load, nanos));
        }
    }

    @Test
    void longTasksGoOneToACore() {
        NodeLoads loads = new NodeLoads(1, new int[] {1, 8, 0, 2});
        run(loads, 5, SLOW);

        assertThat(fill(loads, 100)).extracting(load -> load.node).containsExactlyInAnyOrder(0, 3, 3);
        assertThat(loads.toRecallFrom()).isNull();
    }

    @Test
    void aWindowGrowsWithShortTasksAndShrinksWithLongOnes() {
        NodeLoads loads = new NodeLoads(0, new int[] {1, 1});
        run(loads, 20, QUICK);

        List<Load> sent = fill(loads, 1_000_000);
        assertThat(sent).hasSizeGreaterThan(500);
        sent.forEach(load -> loads.ran(load, SLOW));
        assertThat(fill(loads, 1_000_000)).hasSize(1);
    }

    @Test
    void theOriginKeepsItsShareOfTheLastTasks() {
        NodeLoads loads = new NodeLoads(0, new int[] {1, 1});
        run(loads, 20, QUICK);

        assertThat(fill(loads, 41)).hasSize(21);
    }

    @Test
    void aNodeIsNotAskedAgainForTasksThatItHasStarted() {
        NodeLoads loads = new NodeLoads(0, new int[] {1, 1});
        loads.setTasksPerCore(4);
        assertThat(fill(loads, 100)).hasSize(4);

        Load load = Objects.requireNonNull(loads.toRecallFrom());
        assertThat(loads.toRecallFrom()).isNull();
        loads.recalled(load, true);
        assertThat(loads.toRecallFrom()).isSameAs(load);
        loads.recalled(load, false);
        assertThat(loads.toRecallFrom()).isNull();
    }

    @Test
    void lastTriesAreKeptApartAndOffNodeZero() {
        NodeLoads loads = new NodeLoads(1, new int[] {1, 1, 1, 1});
        loads.died(2);

        Load load = Objects.requireNonNull(loads.forRetry(true));
        load.hasLastTry = true;
        assertThat(load.node).isEqualTo(3);
        assertThat(loads.forRetry(true)).isNull();
        assertThat(loads.forRetry(false)).isSameAs(load);
        loads.died(3);
        assertThat(loads.canRetry()).isFalse();
        assertThat(fill(loads, 10)).extracting(each -> each.node).containsExactly(0);
    }
}
