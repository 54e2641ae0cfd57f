package jp.gen;

import jp.internal.caching.CachedReads;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.placement.adaptive.CallSampling;
import jp.lang.RemoteObject;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link Guards} in the handle of an operation that changes nothing. A way is 0 or 1 for the guard's claim, and
 * more for a reader of a cached object. In a job that caches nothing, only the guard is left.
 */
public final class Reads {
    private static final int CLAIMED = 1;

    private Reads() {}

    /** A handle's first step. It passes the result to {@link #enter} and {@link #leaveHandle}. */
    public static int claim(@Nullable RemoteObject object) {
        if (ObjectGuard.CACHING && object != null) {
            int way = CachedReads.enter(object);
            if (way != CachedReads.OUTSIDE) {
                // A read of a copy sends nothing, so it is no reason to move the object.
                if (CallSampling.ON && Handles.homeOf(object) == null) {
                    CallSampling.called(object);
                }
                return way;
            }
        }
        return Guards.claim(object) ? CLAIMED : 0;
    }

    /** As {@link #claim}, for code that may run closures of the object's own. {@link #leaveWithClosures} goes with it. */
    public static int claimWithClosures(@Nullable RemoteObject object) {
        int way = claim(object);
        if (isReader(way) && object != null) {
            boolean begun = false;
            try {
                CachedReads.beginClosures(object);
                begun = true;
            } finally {
                if (!begun) {
                    CachedReads.leave(way, object);
                }
            }
        }
        return way;
    }

    private static boolean isReader(int way) {
        return ObjectGuard.CACHING && way > CLAIMED;
    }

    public static @Nullable RemoteReference enter(int way, @Nullable RemoteObject object) {
        return isReader(way) ? null : Guards.enter(way == CLAIMED, object);
    }

    public static void leaveHandle(int way, @Nullable RemoteObject held) {
        if (isReader(way) && held != null) {
            CachedReads.leave(way, held);
        } else {
            Guards.leaveHandle(way == CLAIMED, held);
        }
    }

    public static void leaveWithClosures(int way, @Nullable RemoteObject held) {
        leaveHandle(way, held);
        if (isReader(way)) {
            CachedReads.endClosures();
        }
    }

    /** As {@link Guards#resume}, but a closure that is part of a read invalidates nothing, and runs on the same copy. */
    public static boolean resume(RemoteObject owner) {
        return (ObjectGuard.CACHING && CachedReads.resume(owner)) || Guards.resume(owner);
    }
}
