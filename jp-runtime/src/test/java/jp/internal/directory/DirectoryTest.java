package jp.internal.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import jp.internal.directory.Simulation.Local;
import org.junit.jupiter.api.Test;

class DirectoryTest {
    @Test
    void noOrderOfMessagesLosesACallOrAnObjectOrLeavesGarbage() {
        int moves = 0;
        int rollbacks = 0;
        int searches = 0;
        for (int seed = 0; seed < 300; seed++) {
            Simulation simulation = new Simulation(seed, 2 + seed % 5);
            try {
                simulation.run(5000);
                simulation.finish();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
            moves += simulation.moves;
            rollbacks += simulation.rollbacks;
            searches += simulation.searches;
        }
        assertThat(new int[] {moves, rollbacks, searches})
                .as("how often the rare cases came up")
                .doesNotContain(0);
    }

    @Test
    void repeatedLoansFromTheLenderGoBackInOneReturn() {
        Directory<Local> node = new Directory<>(1, () -> {});
        Local object = new Local(7);
        for (int i = 0; i < 1000; i++) {
            node.borrow(object, 0, new Location(0, 0));
        }
        assertThat(node.takeDebts()).isEmpty();
        node.dropped(object);
        assertThat(node.takeDebts()).isEqualTo(Map.of(0, Map.of(7L, 1000L)));
    }

    @Test
    void onlyNewerNewsChangesALocation() {
        Directory<Local> node = new Directory<>(1, () -> {});
        Local object = new Local(7);
        node.borrow(object, 0, new Location(0, 0));
        assertThat(node.learn(object, new Location(3, 5))).isTrue();
        assertThat(node.learn(object, new Location(2, 4))).isFalse();
        assertThat(object.location()).isEqualTo(new Location(3, 5));
    }
}
