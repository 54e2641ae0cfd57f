package jp.internal.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Map;
import jp.internal.directory.Simulation.Local;
import org.junit.jupiter.api.Test;

class ObjectDirectoryTest {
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
        ObjectDirectory<Local> node = new ObjectDirectory<>(1, () -> {}, other -> false);
        Local object = new Local(7);
        for (int i = 0; i < 1000; i++) {
            node.borrow(object, 0, new ObjectLocation(0, 0));
        }
        assertThat(node.takeDebts()).isEmpty();
        node.dropped(object);
        assertThat(node.takeDebts()).isEqualTo(Map.of(0, Map.of(7L, 1000L)));
    }

    @Test
    void objectOutlivesTheNodeThatHandedItOnAndIsThenCollected() {
        BitSet dead = new BitSet();
        ObjectDirectory<Local> home = new ObjectDirectory<>(0, () -> {}, dead::get);
        ObjectDirectory<Local> heir = new ObjectDirectory<>(2, () -> {}, dead::get);
        Local object = new Local(7);
        Local standIn = new Local(7);
        home.add(object);
        heir.borrow(standIn, 1, home.lend(object, 1));

        dead.set(1);
        assertThat(heir.cutOffByDeath()).containsExactly(standIn);
        assertThat(heir.lendFromHome(7, 0)).isNull();
        heir.borrowAnew(standIn, home.lendFromHome(7, 2));
        home.writeOff(1);
        assertThat(heir.cutOffByDeath()).isEmpty();
        assertThat(object.pinned).isTrue();

        // Neither a reference that the dead node never read nor one that was sent too late changes the count.
        home.returned(7, 1, 1);
        home.lend(object, 1);
        heir.dropped(standIn);
        assertThat(heir.takeDebts()).isEqualTo(Map.of(0, Map.of(7L, 1L)));
        home.returned(7, 2, 1);
        assertThat(object.pinned).isFalse();
    }

    @Test
    void entryThatHasBecomeTheHomeReturnsTheLoanThatItAskedFor() {
        BitSet dead = new BitSet();
        ObjectDirectory<Local> node = new ObjectDirectory<>(2, () -> {}, dead::get);
        Local object = new Local(7);
        node.borrow(object, 1, new ObjectLocation(0, 0));
        dead.set(1);
        assertThat(node.arrive(object, new ObjectLocation(1, 0), 98))
                .as("a move from the dead")
                .isFalse();
        assertThat(node.arrive(object, new ObjectLocation(0, 0), 99)).isTrue();
        node.borrowAnew(object, new ObjectLocation(0, 0));
        assertThat(node.lenderOf(object)).isEqualTo(DirectoryEntry.NOBODY);
        assertThat(node.takeDebts().get(0)).isEqualTo(Map.of(7L, 1L));
    }

    @Test
    void onlyNewerNewsChangesALocation() {
        ObjectDirectory<Local> node = new ObjectDirectory<>(1, () -> {}, other -> false);
        Local object = new Local(7);
        node.borrow(object, 0, new ObjectLocation(0, 0));
        assertThat(node.learn(object, new ObjectLocation(3, 5))).isTrue();
        assertThat(node.learn(object, new ObjectLocation(2, 4))).isFalse();
        assertThat(object.location()).isEqualTo(new ObjectLocation(3, 5));
    }
}
