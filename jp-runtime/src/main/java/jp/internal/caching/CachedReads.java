package jp.internal.caching;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.profile.ProfileHooks;
import karmi.reference.spi.GuardedTarget;

/** Lets calls that only read into an object that is cached: into its copy, or at home without invalidating the copies. */
public final class CachedReads {
    /** The call must enter by the guard. */
    public static final int OUTSIDE = 0;

    private static final int CLAIMED = 2;
    private static final int COUNTED = 3;

    /** So many runs in a row leave an object to its handles without a read of a copy. Then so many are aggregated. */
    private static final int MOST_DETOURS = 8;

    private static final int DETOUR_CYCLE = 256;

    /** The objects that this thread is reading with code that may use closures, innermost last. */
    private static final ThreadLocal<List<Handle>> WITH_CLOSURES = new ThreadLocal<>() {
        @Override
        protected List<Handle> initialValue() {
            return new ArrayList<>();
        }
    };

    /** The way in for one request. */
    static final class Entrance implements GuardedTarget {
        private final Handle object;
        private int way;

        Entrance(Handle object) {
            this.object = object;
        }

        @Override
        public Object enter() {
            way = enterHome(object);
            if (way == OUTSIDE && ObjectGuard.admit(object) != null) {
                throw Handles.entryOf(object).moved();
            }
            return object;
        }

        @Override
        public void leave() {
            if (way == OUTSIDE) {
                ObjectGuard.leave(object);
            } else {
                CachedReads.leave(way, object);
            }
        }
    }

    private CachedReads() {}

    /** Gives {@link #OUTSIDE}, or a number above 1 if the instance's fields may be read until {@link #leave}. */
    public static int enter(Handle object) {
        if (Handles.homeOf(object) == null) {
            int way = enterHome(object);

            if (Job.PROFILED && way != OUTSIDE) {
                ProfileHooks.localCall();
            }
            return way;
        }
        ObjectCacheState cacheState = ObjectCacheState.orNull(object);
        int way = cacheState == null ? OUTSIDE : enterCopy(object, cacheState);
        return way != OUTSIDE ? way : fetch(object);
    }

    static int enterHome(Handle object) {
        ObjectCacheState cacheState = ObjectCacheState.orNull(object);
        int way = cacheState == null ? OUTSIDE : count(cacheState);
        // Counting has ordered this read after any move.
        if (way != OUTSIDE && Handles.homeOf(object) != null) {
            leave(way, object);
            return OUTSIDE;
        }
        return way;
    }

    private static int count(ObjectCacheState cacheState) {
        if (cacheState.claim()) {
            return CLAIMED;
        }
        return cacheState.enter() ? COUNTED : OUTSIDE;
    }

    private static int enterCopy(Handle object, ObjectCacheState cacheState) {
        int way = count(cacheState);
        if (way == OUTSIDE) {
            return OUTSIDE;
        }
        boolean current = false;
        try {
            current = cacheState.replica.read();
        } finally {
            if (!current) {
                leave(way, object);
            }
        }
        if (!current) {
            return OUTSIDE;
        }
        if (Job.PROFILED) {
            ProfileHooks.cachedRead();
        }
        if (cacheState.detours != 0) {
            cacheState.detours = 0;
        }
        return way;
    }

    private static int fetch(Handle standIn) {
        // The parameter of an asynchronous call's lambda has no identity.
        if (ObjectCacheState.orNull(standIn) == null
                && (Handles.entryOrNull(standIn) == null || !ObjectCaching.mayBeCached(standIn))) {
            return OUTSIDE;
        }
        ObjectCacheState cacheState = ObjectCacheState.of(standIn);
        return cacheState.replica.refresh() ? enterCopy(standIn, cacheState) : OUTSIDE;
    }

    public static void leave(int way, Handle object) {
        ObjectCacheState cacheState = Objects.requireNonNull(ObjectCacheState.orNull(object));
        if (way == CLAIMED) {
            cacheState.release();
        } else {
            cacheState.leave();
        }
    }

    /** Says that the closures which this thread runs on the object only read, until {@link #endClosures}. */
    public static void beginClosures(Handle object) {
        WITH_CLOSURES.get().add(object);
    }

    public static void endClosures() {
        List<Handle> objects = WITH_CLOSURES.get();
        objects.remove(objects.size() - 1);
    }

    /** Lets a closure into the read that it is part of, if any. After true, {@link ObjectGuard#leave} must follow. */
    @SuppressWarnings("ReferenceEquality") // Its own equals would be a call.
    public static boolean resume(Handle owner) {
        List<Handle> objects = WITH_CLOSURES.get();
        for (int i = objects.size() - 1; i >= 0; i--) {
            if (objects.get(i) == owner) {
                ObjectGuard.stay(owner);
                return true;
            }
        }
        return false;
    }

    /** Whether a run should leave its calls on this stand-in to the handles, since a copy may serve them. */
    public static boolean prefersCopy(Handle standIn) {
        if (Handles.entryOrNull(standIn) == null
                || (ObjectCacheState.orNull(standIn) == null && !ObjectCaching.mayBeCached(standIn))) {
            return false;
        }
        ObjectCacheState cacheState = ObjectCacheState.of(standIn);
        // Only a read through a handle tells whether the run reads at all, and whether a copy pays by now.
        int detours = cacheState.detours;
        cacheState.detours = (detours + 1) % DETOUR_CYCLE;
        if (detours >= MOST_DETOURS) {
            cacheState.replica.bypassed();
        }
        return detours < MOST_DETOURS;
    }
}
