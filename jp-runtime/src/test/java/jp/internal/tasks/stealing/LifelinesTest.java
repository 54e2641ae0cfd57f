package jp.internal.tasks.stealing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LifelinesTest {
    private record Way(int from, int to) {}

    /** Nodes with units of work. A message is an amount of it, or 0 for hunger, and each way delays its messages at random. */
    private static final class Ring {
        final List<Lifelines> nodes = new ArrayList<>();
        final Map<Way, ArrayDeque<Integer>> inFlight = new LinkedHashMap<>();
        final Set<Way> used = new HashSet<>();
        final Set<Integer> dead;
        final int[] work;
        final int[] done;

        Ring(int count, Set<Integer> dead) {
            this.dead = dead;
            work = new int[count];
            done = new int[count];
            IntStream.range(0, count).forEach(node -> nodes.add(new Lifelines(node, count, dead::contains)));
        }

        void send(int from, int to, int amount) {
            used.add(new Way(from, to));
            inFlight.computeIfAbsent(new Way(from, to), way -> new ArrayDeque<>())
                    .add(amount);
        }

        void step(int node) {
            Lifelines lines = nodes.get(node);
            if (work[node] == 0) {
                IntStream.of(lines.ranOut()).forEach(other -> send(node, other, 0));
                return;
            }
            work[node]--;
            done[node]++;
            int other = lines.hungryNeighbour();
            if (other >= 0 && work[node] > 1) {
                lines.exchangedWith(other);
                send(node, other, work[node] / 2);
                work[node] -= work[node] / 2;
            }
        }

        void deliver(Way way) {
            ArrayDeque<Integer> messages = inFlight.getOrDefault(way, new ArrayDeque<>());
            int amount = messages.remove();
            if (messages.isEmpty()) {
                inFlight.remove(way);
            }
            work[way.to] += amount;
            if (amount == 0) {
                nodes.get(way.to).askedBy(way.from);
            } else {
                nodes.get(way.to).exchangedWith(way.from);
            }
        }

        /** Gives the number of rounds until nothing is left to do or to say. */
        int runUntilSilent(Random random) {
            int rounds = 0;
            while (IntStream.of(work).sum() > 0
                    || !inFlight.isEmpty()
                    || nodes.stream().anyMatch(Lifelines::mustAsk)) {
                IntStream.range(0, work.length).forEach(this::step);
                List.copyOf(inFlight.keySet()).stream()
                        .filter(way -> random.nextInt(3) == 0)
                        .forEach(this::deliver);
                assertThat(++rounds).isLessThan(100_000);
            }
            return rounds;
        }
    }

    @Test
    void workSpreadsFromAnyNodeAgainAndAgain() {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            int count = 2 + random.nextInt(40);
            Ring ring = new Ring(count, seed % 2 == 0 || count < 6 ? Set.of() : Set.of(1, 2, count - 1));
            int living = count - ring.dead.size();
            for (int origin : new int[] {0, count / 2, 0}) {
                ring.work[origin] = 1000 * living;

                assertThat(ring.runUntilSilent(random)).as("seed %d", seed).isLessThan(1200);
            }
            assertThat(ring.dead).allMatch(node -> ring.done[node] == 0);
        }
    }

    @Test
    void noNodeIsAHub() {
        Ring ring = new Ring(256, Set.of());
        ring.work[0] = 256 * 200;

        ring.runUntilSilent(new Random(1));

        assertThat(IntStream.of(ring.done)).allMatch(done -> done > 0);
        assertThat(IntStream.range(0, 256))
                .allMatch(node ->
                        ring.used.stream().filter(way -> way.from == node).count() <= 15);
    }
}
