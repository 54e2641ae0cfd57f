package jp.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import jp.lang.RemoteThread;
import org.junit.jupiter.api.Test;

class RoundRobinPlacementTest {
    private static RoundRobinPlacement among(int nodes) {
        return new RoundRobinPlacement(0, nodes, node -> false);
    }

    @Test
    void everyExpressionOfALoopUsesAllNodesInAnyRunOfThatManyRounds() {
        for (int nodes = 2; nodes <= 6; nodes++) {
            for (int sites = 1; sites <= 7; sites++) {
                RoundRobinPlacement robin = among(nodes);
                int[][] places = new int[sites][3 * nodes];
                for (int round = 0; round < 3 * nodes; round++) {
                    for (int site = 0; site < sites; site++) {
                        places[site][round] = robin.next("site" + site, site % 3 == 0 ? String.class : Long.class);
                    }
                }
                for (int[] row : places) {
                    for (int from = 0; from <= 2 * nodes; from++) {
                        assertThat(IntStream.of(row).skip(from).limit(nodes)).doesNotHaveDuplicates();
                    }
                }
            }
        }
    }

    @Test
    void workersOfTwoClassesShareNoNodeWhileOneIsFree() {
        RoundRobinPlacement robin = among(4);
        List<Integer> places = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            places.add(robin.next("even", String.class));
            places.add(robin.next("odd", Long.class));
        }
        assertThat(places).containsExactly(0, 1, 2, 3);
    }

    @Test
    void tasksThatAreMadeOnceSpreadWithTheirThreads() {
        RoundRobinPlacement robin = among(2);
        assertThat(List.of(
                        robin.next("a", FutureTask.class),
                        robin.next("b", RemoteThread.class),
                        robin.next("c", String.class),
                        robin.next("d", Thread.class),
                        robin.next("e", RemoteThread.class)))
                .containsExactly(0, 0, 0, 1, 1);
    }

    @Test
    void nodeStartsWithItselfAndSkipsTheDead() {
        RoundRobinPlacement robin = new RoundRobinPlacement(2, 4, node -> node == 3);
        assertThat(IntStream.range(0, 5).map(i -> robin.next(null, String.class)))
                .containsExactly(2, 0, 1, 2, 0);
    }
}
