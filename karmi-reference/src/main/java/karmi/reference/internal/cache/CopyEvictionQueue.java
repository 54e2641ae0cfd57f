package karmi.reference.internal.cache;

import java.util.LinkedHashMap;
import java.util.Map;

/** Bounds the size of a node's copies. It drops the oldest that has not been read since it last looked. Its monitor guards them all. */
public final class CopyEvictionQueue {
    /** What a copy costs beside its state. */
    private static final int OVERHEAD = 128;

    final long capacity;

    private final Map<LeasedReplica, Long> weights = new LinkedHashMap<>();
    private long total;

    public CopyEvictionQueue(long capacity) {
        this.capacity = capacity;
    }

    /** The size of the largest state that fits. */
    long largest() {
        return capacity - OVERHEAD;
    }

    synchronized boolean holds(LeasedReplica replica) {
        return weights.containsKey(replica);
    }

    synchronized void put(LeasedReplica replica, long bytes) {
        remove(replica);
        shrinkTo(largest() - bytes);
        weights.put(replica, bytes + OVERHEAD);
        total += bytes + OVERHEAD;
    }

    synchronized void remove(LeasedReplica replica) {
        Long weight = weights.remove(replica);
        total -= weight == null ? 0 : weight;
    }

    /** States with a reader inside stay, so each reading thread can add one to the bound. */
    public synchronized void shrinkTo(long bytes) {
        int secondChances = weights.size();
        for (int turns = 2 * weights.size(); turns > 0 && total > bytes && !weights.isEmpty(); turns--) {
            LeasedReplica oldest = weights.keySet().iterator().next();
            if (oldest.used && secondChances-- > 0) {
                oldest.used = false;
            } else {
                oldest.invalidate();
            }
            Long weight = weights.remove(oldest);
            if (weight != null) {
                weights.put(oldest, weight);
            }
        }
    }
}
