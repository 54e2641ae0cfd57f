package jp.internal.placement.adaptive;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjDoubleConsumer;
import jp.internal.objects.ObjectEntry;
import org.jspecify.annotations.Nullable;

/** The first calls from some moment on, which stand for all until they are read. Any thread adds, and none waits. */
final class CallSamples {
    /**
     * @param caller null for this node
     * @param callee null for {@code node}
     */
    record Sample(@Nullable ObjectEntry caller, @Nullable ObjectEntry callee, int node, float amount) {}

    private static final int CAPACITY = 1024;

    /** A sample that is just being written may be missed. */
    private final @Nullable Sample[] samples = new Sample[CAPACITY];

    private final AtomicInteger count = new AtomicInteger();
    private final long openedAt = System.nanoTime();
    private volatile long filledAfter;

    /** Returns whether there was room. */
    boolean add(@Nullable ObjectEntry caller, @Nullable ObjectEntry callee, int node, float amount) {
        int index = count.get() < CAPACITY ? count.getAndIncrement() : CAPACITY;
        if (index >= CAPACITY) {
            return false;
        }
        samples[index] = new Sample(caller, callee, node, amount);
        if (index == CAPACITY - 1) {
            filledAfter = System.nanoTime() - openedAt;
        }
        return true;
    }

    int size() {
        return count.get();
    }

    /** Gives each sample with the amount that it stands for. */
    void read(long now, ObjDoubleConsumer<Sample> reader) {
        long filled = filledAfter;
        double scale = filled > 0 ? Math.max(1, (double) (now - openedAt) / filled) : 1;
        for (int i = Math.min(count.get(), CAPACITY) - 1; i >= 0; i--) {
            Sample note = samples[i];
            if (note != null) {
                reader.accept(note, scale * note.amount);
            }
        }
    }
}
