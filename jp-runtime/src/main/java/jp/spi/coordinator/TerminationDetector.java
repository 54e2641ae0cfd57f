package jp.spi.coordinator;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Decides that no non-daemon thread is left on any node, from waves of probes.
 *
 * <p>One wave is not enough: a thread on a node not yet asked can start one on a node that has answered, and end. So
 * each answer carries the number of threads that the node's JVM has ever started, read before it looked. If two waves
 * bring the same numbers, no thread started in between, and all nodes were idle at the moment between the waves.
 */
final class TerminationDetector {
    /**
     * Daemon threads that keep starting others would keep the numbers moving for ever. A non-daemon thread would have
     * to hop away from the probe in every one of this many waves to be taken for that.
     */
    static final int QUIET_WAVES = 200;

    /** What to do after an answer. */
    enum Verdict {
        WAIT,
        PROBE_AGAIN,
        ENDED
    }

    private final long[] started;
    private final BitSet answered = new BitSet();
    private final BitSet dead = new BitSet();
    private boolean changed;
    private int quietWaves;

    TerminationDetector(int nodeCount) {
        started = new long[nodeCount];
        Arrays.fill(started, -1);
    }

    Verdict answer(int node, long threadsStarted, boolean waited) {
        changed |= waited || started[node] != threadsStarted;
        started[node] = threadsStarted;
        if (waited) {
            quietWaves = 0;
        }
        answered.set(node);
        return judge();
    }

    /** The node answers no more. Its death may start threads on the others, so another wave follows. */
    Verdict lose(int node) {
        dead.set(node);
        answered.set(node);
        changed = true;
        quietWaves = 0;
        return judge();
    }

    private Verdict judge() {
        if (answered.cardinality() < started.length) {
            return Verdict.WAIT;
        }
        boolean ended = !changed || ++quietWaves > QUIET_WAVES;
        answered.and(dead);
        changed = false;
        return ended ? Verdict.ENDED : Verdict.PROBE_AGAIN;
    }
}
