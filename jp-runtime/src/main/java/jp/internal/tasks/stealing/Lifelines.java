package jp.internal.tasks.stealing;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Who may be given work, and who must be asked for it. It does no I/O.
 *
 * <p>A node gives only to its neighbours, which are the nodes at distances 1, 2, 4 and so on around a ring. So it has few, and work
 * reaches all nodes in a logarithmic number of steps. A neighbour counts as hungry until a task passes between the two, and again
 * once it says so. So nobody asks for work twice, and an idle job is silent. Messages between two nodes must stay in order.
 */
final class Lifelines {
    private final int node;
    private final int nodeCount;
    private final IntPredicate isDead;
    private final int[] distances;

    /** The nodes that this one takes to be busy. Each of them has this one among its {@link #unaware}, or has asked already. */
    private final BitSet busy = new BitSet();

    /** The nodes that take this one to be busy. */
    private final BitSet unaware = new BitSet();

    Lifelines(int node, int nodeCount, IntPredicate isDead) {
        this.node = node;
        this.nodeCount = nodeCount;
        this.isDead = isDead;
        // The first gifts are the largest, and go furthest, so a loop's ranges come to lie around the ring in their
        // order.
        distances = IntStream.concat(
                        IntStream.iterate(Integer.highestOneBit(nodeCount - 1), far -> far > 0, far -> far / 2),
                        IntStream.iterate(1, near -> near < nodeCount, near -> 2 * near)
                                .map(near -> nodeCount - near))
                .distinct()
                .toArray();
    }

    /** A hungry neighbour, or -1. The next living node stands in for a dead one. */
    synchronized int hungryNeighbour() {
        for (int distance : distances) {
            int other = (node + distance) % nodeCount;
            while (other != node && isDead.test(other)) {
                other = (other + 1) % nodeCount;
            }
            if (other != node && !busy.get(other)) {
                return other;
            }
        }
        return -1;
    }

    /** A task has gone to that node, or come from it. Either way both have work. */
    synchronized void exchangedWith(int other) {
        busy.set(other);
        unaware.set(other);
    }

    synchronized void askedBy(int other) {
        busy.clear(other);
    }

    /** This node has run out of work. Gives the nodes that must be told. */
    synchronized int[] ranOut() {
        int[] others = unaware.stream().toArray();
        unaware.clear();
        return others;
    }

    synchronized boolean mustAsk() {
        return !unaware.isEmpty();
    }
}
