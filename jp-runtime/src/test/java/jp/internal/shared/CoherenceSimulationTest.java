package jp.internal.shared;

import static jp.internal.shared.protocol.Coherence.NOBODY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import jp.internal.shared.PrimitiveArray.Twins;
import jp.internal.shared.protocol.ArrayName;
import jp.internal.shared.protocol.BatchFormat;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.protocol.Message;
import jp.internal.shared.protocol.MessageBatch;
import org.junit.jupiter.api.Test;

/**
 * Drives the protocol on one thread, through a network that delays, reorders, repeats and loses batches. Simulated threads pass
 * locks around, each of which guards some elements of one array, and must find there what the last holder wrote.
 */
class CoherenceSimulationTest {
    private static final int SEEDS = Integer.getInteger("seeds", 150);
    private static final int BLOCK = 256;
    private static final int LENGTH = 3 * BLOCK + 40;

    @Test
    void everyHolderOfALockReadsWhatTheLastOneWrote() {
        Set<Message.Kind> seen = EnumSet.of(Message.Kind.DIED);
        int awaitedReleases = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Simulation run = new Simulation(seed, seen);
            run.run(false);
            assertThat(run.losses).as("seed %d", seed).isZero();
            awaitedReleases += run.awaitedReleases;
        }
        assertThat(awaitedReleases).as("after redirected diffs").isPositive();
        assertThat(seen).containsExactly(Message.Kind.values());
    }

    @Test
    void afterADeathAReadIsRightOrFails() {
        int losses = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Simulation run = new Simulation(seed, EnumSet.noneOf(Message.Kind.class));
            run.run(true);
            losses += run.losses > 0 ? 1 : 0;
        }
        assertThat(losses).as("runs that lost a block").isBetween(1, SEEDS - 1);
    }

    private record Packet(int from, int to, MessageBatch batch, boolean request) {}

    private static final class Node {
        final NodeArrays arrays;
        final Coherence protocol;
        PrimitiveArray array;
        long[] elements;
        Holder releasing;
        boolean dead;

        Node(int number, int count) {
            protocol = new Coherence(number, count);
            arrays = new NodeArrays(protocol, true, null);
        }
    }

    /** A lock with the thread that holds it. Each step is tried until it returns true. */
    private static final class Holder {
        final List<Integer> guarded = new ArrayList<>();
        final List<BooleanSupplier> steps = new ArrayList<>();
        Node node;
        Twins token;
        int visits;
        boolean failed;
    }

    private static final class Simulation {
        private static final int VISITS = 12;

        final int seed;
        final Random random;
        final Set<Message.Kind> seen;
        final List<Node> nodes = new ArrayList<>();
        final List<Holder> holders = new ArrayList<>();
        final List<Packet> network = new ArrayList<>();
        final long[] model = new long[LENGTH];
        int losses;
        int awaitedReleases;
        boolean keepsGoing;

        Simulation(int seed, Set<Message.Kind> seen) {
            this.seed = seed;
            this.seen = seen;
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            int count = 2 + random.nextInt(4);
            for (int number = 0; number < count; number++) {
                nodes.add(new Node(number, count));
            }
            NodeArrays first = nodes.get(0).arrays;
            ArrayName name = first.create(long[].class, new int[] {LENGTH}, first.site("a"))
                    .name();
            for (Node node : nodes) {
                node.array = (PrimitiveArray) node.arrays.named(name);
                node.elements = (long[]) node.array.handOut();
            }
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                Holder holder = new Holder();
                holder.node = pick(nodes);
                holders.add(holder);
            }
            boolean strips = random.nextBoolean();
            for (int index = 0; index < LENGTH; index += 1 + random.nextInt(30)) {
                (strips ? holders.get(index * holders.size() / LENGTH) : pick(holders)).guarded.add(index);
            }
            holders.removeIf(holder -> holder.guarded.isEmpty());
        }

        <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        void run(boolean withDeath) {
            keepsGoing = withDeath;
            int deathAt = withDeath ? random.nextInt(1500) : -1;
            for (int step = 0; !holders.isEmpty(); step++) {
                assertThat(step).as("steps of seed %d", seed).isLessThan(500_000);
                if (step == deathAt) {
                    pick(nodes).dead = true;
                }
                if (!network.isEmpty() && random.nextInt(network.size() + 3) > 2) {
                    deliver();
                } else {
                    advance(pick(holders));
                }
                holders.removeIf(holder -> holder.node.dead || (holder.steps.isEmpty() && holder.visits == VISITS));
            }
            for (Node node : nodes) {
                assertThat(node.arrays.races).as("races of seed %d", seed).isEmpty();
            }
        }

        void send(Node from, int to, boolean request) {
            MessageBatch batch = from.protocol.outgoing(to);
            for (Message message : batch.messages()) {
                seen.add(message.kind());
            }
            network.add(new Packet(from.protocol.self, to, BatchFormat.decode(BatchFormat.encode(batch)), request));
        }

        void deliver() {
            int which = random.nextInt(network.size());
            int fate = random.nextInt(20);
            Packet packet = fate == 0 ? network.get(which) : network.remove(which);
            Node to = nodes.get(packet.to);
            if (to.dead) {
                nodes.get(packet.from).protocol.died(packet.to);
            } else if (fate != 1) {
                to.protocol.receive(packet.from, packet.batch, false);
                if (packet.request) {
                    int blocker = to.protocol.blockerFor(packet.from);
                    // A push is only answered, and so sets off no other.
                    if (blocker != NOBODY && random.nextBoolean()) {
                        send(to, blocker, true);
                    }
                    send(to, packet.from, false);
                }
            }
        }

        /** A step that exchanges batches with the node that the protocol names, until it names none. */
        BooleanSupplier until(Node node, IntSupplier awaited) {
            return () -> {
                int peer = awaited.getAsInt();
                if (peer != NOBODY) {
                    int blocker = node.protocol.blockerFor(peer);
                    send(node, blocker != NOBODY ? blocker : peer, true);
                }
                return peer == NOBODY;
            };
        }

        void advance(Holder holder) {
            if (holder.steps.isEmpty()) {
                planVisit(holder);
                planHandOver(holder);
                holder.visits++;
            }
            if (holder.steps.get(0).getAsBoolean()) {
                holder.steps.remove(0);
            }
        }

        void planVisit(Holder holder) {
            Node node = holder.node;
            int from = random.nextInt(holder.guarded.size());
            List<Integer> used = holder.guarded.subList(from, from + 1 + random.nextInt(holder.guarded.size() - from));
            int first = used.get(0) / BLOCK;
            int last = used.get(used.size() - 1) / BLOCK;
            boolean writes = random.nextInt(4) > 0;
            holder.failed = false;
            holder.steps.add(until(node, () -> {
                try {
                    int peer = node.protocol.require(node.array, first, last, writes, 1 + random.nextInt(4));
                    holder.token = peer == NOBODY && writes ? node.array.prepare(first, last) : null;
                    return peer;
                } catch (Coherence.LostException e) {
                    holder.failed = true;
                    losses++;
                    return NOBODY;
                }
            }));
            // The loop has several steps, so that other threads publish and merge while it runs.
            for (int round = 0; round < 3; round++) {
                holder.steps.add(() -> {
                    for (int index : holder.failed ? List.<Integer>of() : used) {
                        assertThat(node.elements[index])
                                .as("seed %d, element %d", seed, index)
                                .isEqualTo(model[index]);
                        if (writes && random.nextInt(3) == 0) {
                            // Few values, so that an element often gets an old one back.
                            node.elements[index] = model[index] = random.nextInt(3);
                        }
                    }
                    return true;
                });
            }
            holder.steps.add(() -> {
                if (holder.token != null) {
                    ArrayChecks.afterWrite(holder.token, node.elements, first * BLOCK, (last + 1) * BLOCK);
                    holder.token = null;
                }
                return true;
            });
        }

        /** The same steps as {@link SharedMemory#release} and {@link SharedMemory#acquire}. */
        void planHandOver(Holder holder) {
            Node node = holder.node;
            Node next = random.nextInt(3) == 0 ? node : pick(nodes);
            if (next == node && random.nextBoolean()) {
                return;
            }
            int from = node.protocol.self;
            MessageBatch[] carried = new MessageBatch[1];
            int carrier = next != node && random.nextInt(4) > 0 ? next.protocol.self : NOBODY;
            planRelease(holder, node, carrier, carried, node.protocol::isQuiet);
            holder.steps.add(() -> {
                holder.node = next;
                if (carried[0] != null) {
                    carried[0].messages().forEach(message -> seen.add(message.kind()));
                    next.protocol.receive(from, carried[0], true);
                }
                return true;
            });
            holder.steps.add(
                    until(next, () -> carried[0] != null && next.protocol.lacksMessagesOf(from) ? from : NOBODY));
            long[] redirected = new long[1];
            planRelease(holder, node, NOBODY, new MessageBatch[1], () -> {
                redirected[0] = carried[0] == null || keepsGoing ? 0 : next.protocol.redirectedDiffsOf(from);
                return redirected[0] == 0;
            });
            holder.steps.add(() -> {
                next.protocol.diffsCompleted(from, redirected[0]);
                awaitedReleases += redirected[0] > 0 ? 1 : 0;
                return true;
            });
        }

        void planRelease(Holder holder, Node node, int carrier, MessageBatch[] carried, BooleanSupplier needless) {
            Coherence protocol = node.protocol;
            boolean[] skipped = new boolean[1];
            int[] count = new int[1];
            long[] mark = new long[1];
            holder.steps.add(() -> {
                skipped[0] = needless.getAsBoolean();
                node.releasing = node.releasing == null && !skipped[0] ? holder : node.releasing;
                return skipped[0] || node.releasing == holder;
            });
            List<BooleanSupplier> release = List.of(
                    () -> {
                        count[0] = protocol.dirtyCount();
                        protocol.claim(count[0], 1 + random.nextInt(6));
                        return true;
                    },
                    until(node, () -> protocol.awaitedBeforePublishing(count[0])),
                    () -> {
                        protocol.publish(count[0]);
                        return true;
                    },
                    until(node, () -> protocol.awaitedDiff(keepsGoing ? NOBODY : carrier)),
                    () -> {
                        mark[0] = protocol.mark();
                        return true;
                    },
                    until(node, () -> protocol.unnoticed(mark[0], carrier)),
                    () -> {
                        carried[0] = protocol.endRelease(carrier);
                        node.releasing = null;
                        return true;
                    });
            release.forEach(step -> holder.steps.add(() -> skipped[0] || step.getAsBoolean()));
        }
    }
}
