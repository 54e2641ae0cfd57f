package jp.internal.async;

import jp.internal.objects.Handle;
import org.jspecify.annotations.Nullable;

/** A caller and a target, whose calls are in order. It never asks the target, whose {@code hashCode} could be a call. */
final class CallerAndTarget {
    private final long caller;
    private final Handle target;

    CallerAndTarget(AsyncRequest.Kind kind) {
        caller = kind.caller();
        target = kind.target();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CallerAndTarget that && caller == that.caller && target == that.target;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(caller) + System.identityHashCode(target);
    }
}
