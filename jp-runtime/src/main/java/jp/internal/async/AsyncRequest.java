package jp.internal.async;

import jp.internal.async.outcome.AsyncMessage;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import org.jspecify.annotations.Nullable;

/** A call that has been started and has not run. It owns its arguments. */
public final class AsyncRequest extends AsyncMessage {
    /**
     * Takes requests in place of a remote object, and decides itself when and on which thread they run. It must be an enum
     * constant, so that it is the same on every node.
     */
    public interface Service {
        /**
         * Gets each request once, in the order of its origin, and must not wait. Each needs one {@link AsyncNode#release}, and one
         * {@link AsyncNode#answer} if its origin waits for that.
         */
        void accept(Job job, AsyncRequest request);
    }

    static final int DIRECT = -1;

    public static final long[] NO_PRIMITIVES = {};
    public static final Object[] NO_OBJECTS = {};

    /**
     * What the calls of a stream have in common.
     *
     * @param caller names the thread that started them, in the whole job
     * @param addressee a remote object or a {@link Service}
     */
    record Kind(long caller, boolean daemon, Object addressee, String operation, boolean wantsResult) {
        Handle target() {
            return (Handle) addressee;
        }
    }

    final Kind kind;

    /** The bits of the primitive arguments, in their order. */
    public final long[] primitives;

    public final @Nullable Object[] objects;

    /** The node that waits for the outcome. */
    public int origin;

    /** While it passes through other nodes: the node that it is for, and the root of the tree that it follows. */
    int destination = DIRECT;

    int root;

    /** Null on another node than its origin, and if a service is to give no answer. */
    @Nullable
    PendingCall<?> pending;

    /** The next in its queue. */
    @Nullable
    AsyncRequest next;

    AsyncRequest(Kind kind, long[] primitives, @Nullable Object[] objects) {
        this.kind = kind;
        this.primitives = primitives;
        this.objects = objects;
        weight += (long) Long.BYTES * primitives.length;
    }

    /** Whether it takes and gives only primitive values. Other nodes can then pass it on without running or holding anything of the program's. */
    boolean isPrimitive() {
        String operation = kind.operation();
        return objects.length == 0 && (!kind.wantsResult() || operation.indexOf(')') >= operation.length() - 2);
    }
}
