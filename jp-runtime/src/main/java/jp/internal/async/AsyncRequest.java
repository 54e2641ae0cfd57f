package jp.internal.async;

import jp.internal.async.outcome.AsyncMessage;
import jp.internal.objects.Handle;
import org.jspecify.annotations.Nullable;

/** A call that has been started and has not run. It owns its arguments. */
final class AsyncRequest extends AsyncMessage {
    static final long[] NO_PRIMITIVES = {};
    static final Object[] NO_OBJECTS = {};

    /**
     * What the calls of a stream have in common.
     *
     * @param caller names the thread that started them, in the whole job
     */
    record Kind(long caller, boolean daemon, Handle target, String operation, boolean wantsResult) {}

    final Kind kind;

    /** The bits of the primitive arguments, in their order. */
    final long[] primitives;

    final @Nullable Object[] objects;

    /** The node that waits for the outcome. */
    int origin;

    /** Null on another node than that. */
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
}
