package karmi.reference.internal.multicast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import karmi.reference.spi.cache.InvalidationRound;
import karmi.reference.spi.cache.MulticastCounts;
import org.junit.jupiter.api.Test;

/** Homes and readers on a network that loses, repeats, delays and reorders. Leases never end, so every round must be confirmed. */
class SimulationTest {
    private static final int MEMBERS = 5;
    private static final int HOMES = 2;
    private static final int OBJECTS = 4;
    private static final int WRITES = 60;
    private static final long MILLI = 1_000_000;

    private record Event(long time, long order, Runnable action) {}

    private record Copy(int reader, long object) {}

    private static final class World {
        final Random random;
        final double trouble;
        final int deaf;
        final PriorityQueue<Event> events =
                new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
        final List<InvalidationSender> senders = new ArrayList<>();
        final List<InvalidationReceiver> receivers = new ArrayList<>();
        final Set<Copy> copies = new HashSet<>();
        final Map<Long, InvalidationRound> rounds = new HashMap<>();
        final Map<Long, Long> sequences = new HashMap<>();
        final Map<Long, Integer> written = new HashMap<>();
        long now = 1;
        long order;

        /** No multicast reaches the deaf member, if there is one. */
        World(long seed, double trouble, int deaf) {
            random = new Random(seed);
            this.trouble = trouble;
            this.deaf = deaf;
            for (int member = 0; member < MEMBERS; member++) {
                int self = member;
                // The homes' numbers coincide, so that one could be taken for another.
                senders.add(new InvalidationSender(self, 1));
                receivers.add(new InvalidationReceiver(self, object -> copies.remove(new Copy(self, object))));
            }
            for (long object = 0; object < HOMES * OBJECTS; object++) {
                write(object);
            }
            while (!events.isEmpty()) {
                Event next = events.remove();
                now = next.time();
                next.action().run();
                List.copyOf(rounds.values()).forEach(round -> check(round, seed));
            }
            assertThat(written.values())
                    .as("seed " + seed)
                    .hasSize(HOMES * OBJECTS)
                    .containsOnly(WRITES);
        }

        void after(long nanos, Runnable action) {
            events.add(new Event(now + nanos, order++, action));
        }

        InvalidationSender homeOf(long object) {
            return senders.get((int) (object % HOMES));
        }

        void write(long object) {
            Map<Integer, Long> leases = new HashMap<>();
            for (int reader = 0; reader < MEMBERS; reader++) {
                if (reader != object % HOMES && random.nextInt(4) > 0) {
                    leases.put(reader, Long.MAX_VALUE);
                    copies.add(new Copy(reader, object));
                }
            }
            InvalidationRound round = new InvalidationRound(object, leases, () -> now);
            rounds.put(object, round);
            InvalidationSender.Start start = homeOf(object).start(round, now);
            call(round, start.calls());
            InvalidationDatagram datagram = start.datagram();
            if (datagram != null) {
                sequences.put(object, datagram.sequence());
                for (int member = 0; member < MEMBERS; member++) {
                    if (member != deaf) {
                        send(datagram, member);
                    }
                }
                after(start.timeoutNanos(), () -> call(round, homeOf(object).timeOut(datagram.sequence())));
            }
        }

        void call(InvalidationRound round, List<Integer> readers) {
            for (int reader : readers) {
                after(MILLI, () -> {
                    copies.remove(new Copy(reader, round.objectNumber()));
                    round.confirm(reader);
                });
            }
        }

        void send(InvalidationDatagram datagram, int member) {
            if (random.nextDouble() >= trouble) {
                do {
                    long most = random.nextDouble() < trouble ? 30 * MILLI : MILLI / 5;
                    long delay = trouble == 0 ? most : random.nextLong(most);
                    after(
                            delay,
                            () -> take(Objects.requireNonNull(InvalidationDatagram.decode(datagram.encode())), member));
                } while (random.nextDouble() < trouble);
            }
        }

        void answer(InvalidationDatagram datagram, int member) {
            // Whoever records an answer can also deliver it to the wrong member.
            send(datagram, random.nextDouble() < trouble / 4 ? random.nextInt(MEMBERS) : member);
        }

        void take(InvalidationDatagram datagram, int member) {
            switch (datagram.kind()) {
                case INVALIDATE, REPAIR -> receivers.get(member).receive(datagram, a -> answer(a, datagram.from()));
                case ACK, REPAIRED -> senders.get(member).acknowledge(datagram, now);
                case GAP -> {
                    for (InvalidationDatagram repair : senders.get(member).repair(datagram, now)) {
                        assertThat(sequences).containsEntry(repair.subject(), repair.sequence());
                        assertThat(Objects.requireNonNull(rounds.get(repair.subject()))
                                        .pending())
                                .contains(datagram.from());
                        answer(repair, datagram.from());
                    }
                }
            }
        }

        void check(InvalidationRound round, long seed) {
            long object = round.objectNumber();
            for (Copy copy : copies) {
                if (copy.object() == object && !round.isPending(copy.reader())) {
                    throw new AssertionError("With seed " + seed + ", " + copy + " is confirmed and still valid");
                }
            }
            if (round.pending().isEmpty()) {
                rounds.remove(object);
                Long sequence = sequences.remove(object);
                if (sequence != null) {
                    homeOf(object).end(sequence);
                }
                if (written.merge(object, 1, Integer::sum) < WRITES) {
                    after(random.nextLong(MILLI), () -> write(object));
                }
            }
        }

        MulticastCounts counts() {
            return senders.get(0).counts();
        }
    }

    @Test
    void everyRoundEndsAndNoReaderIsConfirmedWithItsCopy() {
        List<MulticastCounts> all = new ArrayList<>();
        for (int seed = 0; seed < (Boolean.getBoolean("slow") ? 500 : 35); seed++) {
            all.add(new World(seed, 0.05 + 0.1 * (seed % 5), seed % 7).counts());
        }
        assertThat(all.stream().mapToLong(MulticastCounts::acknowledged).sum()).isGreaterThan(100L * all.size());
        assertThat(all.stream().mapToLong(MulticastCounts::timeouts).sum()).isGreaterThan(all.size());
        assertThat(all.stream().mapToLong(MulticastCounts::repairs).sum()).isGreaterThan(all.size());
    }

    @Test
    void goodNetworkNeedsCallsOnlyAtFirst() {
        MulticastCounts counts = new World(1, 0, -1).counts();
        assertThat(counts.gaps() + counts.repairs() + counts.timeouts()).isZero();
        assertThat(counts.calls()).isLessThanOrEqualTo(OBJECTS * MEMBERS);
        assertThat(counts.multicasts()).isLessThanOrEqualTo(OBJECTS * WRITES);
        assertThat(counts.acknowledged()).isGreaterThan(2 * counts.multicasts());
    }

    @Test
    void readerThatMulticastNeverReachesIsNeverWaitedFor() {
        MulticastCounts counts = new World(1, 0, MEMBERS - 1).counts();
        assertThat(counts.timeouts()).isZero();
        assertThat(counts.calls()).isGreaterThan(OBJECTS * WRITES / 2);
        assertThat(counts.acknowledged()).isGreaterThan(OBJECTS * WRITES);
    }
}
