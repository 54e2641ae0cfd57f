package jp.internal.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jp.internal.cluster.Job;
import jp.internal.values.CopyPolicy;
import jp.internal.weight.GraphWeigher;
import karmi.serial.Copier;

/** Weighs a task, and finds its {@link LargeInputs}. An input counts only for the first task that holds it, and is walked once. */
final class TaskWeigher extends GraphWeigher {
    /** Below this, sending a value again costs about as much as keeping track of it. */
    static final int LARGE_BYTES = 16 << 10;

    /** So many inputs inside an immutable value make that an input in their place. */
    private static final int MOST_INNER_INPUTS = 16;

    /** Of immutable values inside each other. It bounds the stack. */
    private static final int MOST_DEPTH = 4;

    private static final int REFERENCE_BYTES = 256;
    private static final Copier COPIER = new Copier(CopyPolicy.INSTANCE);

    final List<LargeInputs.Input> inputs = new ArrayList<>(0);

    /** Of the inputs that no earlier task has held. */
    long newInputBytes;

    private final LargeInputs known;
    private int depth;

    TaskWeigher(Job job) {
        known = LargeInputs.OF_NODE.get(job);
    }

    /** Leaves out the inputs. */
    long weighTask(Object[] task) {
        return weighAll(task);
    }

    @Override
    protected long weighApart(Object value) {
        // It passes by reference. The runtime's own futures would lead on to its queues.
        if (value instanceof CompletableFuture<?> future && future.getClass() != CompletableFuture.class) {
            return REFERENCE_BYTES;
        }
        if (value instanceof String text ? text.length() < LARGE_BYTES / 2 : !COPIER.isImmutable(value)) {
            return -1;
        }
        LargeInputs.Input input = known.find(value);
        if (input != null) {
            inputs.add(input);
            return 0;
        }
        return depth == MOST_DEPTH ? -1 : weighImmutable(value);
    }

    /** A small value around a large one is no input, since each task may have its own. */
    private long weighImmutable(Object value) {
        int outer = inputs.size();
        depth++;
        long weight = weighNow(value);
        depth--;
        if (weight < LARGE_BYTES && inputs.size() - outer < MOST_INNER_INPUTS) {
            return weight;
        }
        newInputBytes += weight;
        while (inputs.size() > outer) {
            weight += inputs.remove(inputs.size() - 1).weight;
        }
        inputs.add(known.add(value, weight));
        return 0;
    }
}
