package jp.internal.shared.packing;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jp.internal.cluster.JobFailure;
import org.jspecify.annotations.Nullable;

/** Unpacks the {@link PackedValue}s that have arrived at a node, before the program can use them. */
public final class ValueUnpacker {
    /** An array in which values have arrived packed. */
    public interface Holder {
        /** Returns when it has none left. Threads that come at once each do the work, since none may go on before it is done. */
        void unpack();
    }

    private final Set<Holder> pending = ConcurrentHashMap.newKeySet();
    private final ThreadLocal<@Nullable Boolean> deferring = new ThreadLocal<>();

    public void add(Holder holder) {
        pending.add(holder);
    }

    public void remove(Holder holder) {
        pending.remove(holder);
    }

    public boolean isIdle() {
        return pending.isEmpty();
    }

    public void unpackAll() {
        if (!isIdle() && deferring.get() == null) {
            List.copyOf(pending).forEach(Holder::unpack);
        }
    }

    /** Runs code in which {@link #unpackAll} does nothing. Two initializers that unpacked each other's values would deadlock. */
    public <T> T deferring(Supplier<T> code) {
        Boolean before = deferring.get();
        deferring.set(true);
        try {
            return code.get();
        } finally {
            deferring.set(before);
        }
    }

    /** Ends the job if the value cannot be made. The site names its shared variable. */
    public Object valueOf(PackedValue packed, String site) {
        return deferring(() -> {
            try {
                return packed.unpack();
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                // This thread may be none of the program's, and the element has no other value to give.
                JobFailure.endJob("A node cannot make the " + packed.type().getName() + " that another has stored in "
                        + site + ": " + Objects.requireNonNullElse(e.getCause(), e));
                throw new IllegalStateException(e);
            }
        });
    }
}
