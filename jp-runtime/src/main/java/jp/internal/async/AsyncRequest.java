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

    /** The node that it is for, until it takes its last step through a tree. */
    int destination = DIRECT;

    /** The caller's node, if it has come through a tree from there. */
    int root = DIRECT;

    /** The number that it had on its first step through that tree. */
    long firstNumber;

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

    /** The same call, with other forms of its arguments. */
    AsyncRequest with(@Nullable Object... arguments) {
        AsyncRequest same = new AsyncRequest(kind, primitives, arguments);
        same.weight = weight;
        same.pending = pending;
        return same;
    }
}
