package jp.internal.tasks;

import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * The large immutable values that tasks have held on this node. Each has an id for the whole job, so that after its first trip to
 * a node the id can travel in its place. A receiver keeps a value only while it has memory to spare, and tells nobody when it lets
 * go. A task whose input is missing is not taken, and its sender then sends the value again.
 */
final class LargeInputs {
    static final NodeLocal<LargeInputs> OF_NODE = new NodeLocal<>() {
        @Override
        protected LargeInputs create(Job job) {
            return new LargeInputs();
        }
    };

    static final class Input extends WeakReference<Object> {
        final long id;
        final long weight;
        private final int hash;

        /** The nodes that this one has sent it to. Guarded by this. */
        private final BitSet holders = new BitSet();

        /** For a value that came from another node, which only tasks refer to here. */
        @SuppressWarnings("UnusedVariable")
        private final @Nullable SoftReference<Object> kept;

        /** The next with this hash. */
        private @Nullable Input next;

        private Input(Object value, long id, long weight, boolean received, ReferenceQueue<Object> queue) {
            super(value, queue);
            this.id = id;
            this.weight = weight;
            hash = System.identityHashCode(value);
            kept = received ? new SoftReference<>(value) : null;
        }

        /**
         * Whether the id is likely to be enough on a node. If not, the caller must send the value.
         *
         * @param spreads whether tasks go from node to node, so that any holder may have passed it on
         */
        synchronized boolean isKnownTo(int node, boolean spreads) {
            if (holders.get(node) || (spreads && (kept != null || !holders.isEmpty()))) {
                return true;
            }
            holders.set(node);
            return false;
        }

        /** Also puts off the clearing of the soft reference. */
        private @Nullable Object use() {
            return kept != null ? kept.get() : get();
        }
    }

    /** Brings a value to a node. It is kept as soon as it is read, since the same message may go on to use its id. */
    record Definition(long id, long weight, Object value) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() {
            OF_NODE.get(Job.current()).received(this);
            return value;
        }
    }

    /** Arrives as the receiver's own value. */
    record Id(long id) implements Serializable {
        @SuppressWarnings("UnusedMethod") // A serialization hook.
        private Object readResolve() throws InvalidObjectException {
            Object value = OF_NODE.get(Job.current()).valueOf(id);
            if (value == null) {
                throw new InvalidObjectException("this node no longer has a large value that the task holds");
            }
            return value;
        }
    }

    // Guarded by this.
    private final Map<Long, Input> byId = new HashMap<>();
    private final Map<Integer, Input> byHash = new HashMap<>();

    private final ReferenceQueue<Object> cleared = new ReferenceQueue<>();

    /** Spares most programs the lock. */
    private volatile boolean isUsed;

    private LargeInputs() {}

    @Nullable
    Input find(Object value) {
        return isUsed ? lookUp(value) : null;
    }

    private synchronized @Nullable Input lookUp(Object value) {
        Input input = byHash.get(System.identityHashCode(value));
        while (input != null && !input.refersTo(value)) {
            input = input.next;
        }
        return input;
    }

    synchronized Input add(Object value, long weight) {
        Input known = lookUp(value);
        return known != null ? known : file(new Input(value, Entropy.nextLong(), weight, false, cleared));
    }

    /** A value that comes twice is filed twice, so that neither is passed on under a new id. */
    private synchronized void received(Definition definition) {
        if (lookUp(definition.value) == null) {
            file(new Input(definition.value, definition.id, definition.weight, true, cleared));
        }
    }

    private synchronized @Nullable Object valueOf(long id) {
        Input input = byId.get(id);
        return input == null ? null : input.use();
    }

    private Input file(Input input) {
        for (Reference<?> gone = cleared.poll(); gone != null; gone = cleared.poll()) {
            remove((Input) gone);
        }
        if (valueOf(input.id) == null) {
            byId.put(input.id, input);
        }
        input.next = byHash.put(input.hash, input);
        isUsed = true;
        return input;
    }

    private void remove(Input gone) {
        byId.remove(gone.id, gone);
        for (Input input = byHash.remove(gone.hash); input != null; ) {
            Input next = input.next;
            if (input != gone) {
                input.next = byHash.put(input.hash, input);
            }
            input = next;
        }
    }
}
