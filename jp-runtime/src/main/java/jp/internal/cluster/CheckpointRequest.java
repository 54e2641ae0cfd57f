package jp.internal.cluster;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Whether a scheduler has asked for a checkpoint. The launcher numbers its {@code SIGUSR1}s from 1, and tells every node.
 *
 * <p>A save reads {@link #latest} on its own node before it begins, and gives that to {@link #clear} on every node once it has
 * succeeded. So a signal during a save is not lost, a failed save answers none, and a node that hears late is not asked twice.
 */
public final class CheckpointRequest {
    private static final NodeLocal<CheckpointRequest> OF_NODE = new NodeLocal<>() {
        @Override
        protected CheckpointRequest create(Job job) {
            return new CheckpointRequest();
        }
    };

    private final AtomicLong answered = new AtomicLong();
    private volatile long latest;

    private CheckpointRequest() {}

    public static CheckpointRequest of(Job job) {
        return OF_NODE.get(job);
    }

    public void received(long number) {
        latest = number;
    }

    public long latest() {
        return latest;
    }

    public boolean isSet() {
        return latest > answered.get();
    }

    /** Counts the requests up to that number as answered. */
    public void clear(long number) {
        answered.accumulateAndGet(number, Math::max);
    }
}
