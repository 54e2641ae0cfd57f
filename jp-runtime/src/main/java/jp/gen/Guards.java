package jp.gen;

import jp.internal.cluster.Job;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.profile.ProfileHooks;
import jp.lang.RemoteObject;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** Keeps an object from moving while code runs on it. In a job that moves nothing, only the test for its home is left. */
public final class Guards {
    private Guards() {}

    /** A handle's first step. It passes the result to {@link #enter} and {@link #leaveHandle}. */
    public static boolean claim(@Nullable RemoteObject object) {
        if (!ObjectGuard.ENABLED || object == null) {
            return false;
        }
        if (CallSampling.ON) {
            CallSampling.called(object);
        }
        return ObjectGuard.claim(object);
    }

    /** As {@link Calls#homeOf}. If it gives null, {@link #leaveHandle} must follow. */
    public static @Nullable RemoteReference enter(boolean claimed, @Nullable RemoteObject object) {
        RemoteReference home = (claimed || object == null) ? null : ObjectGuard.enter(object);
        return Job.PROFILED ? ProfileHooks.routed(home) : home;
    }

    public static void leaveHandle(boolean claimed, @Nullable RemoteObject held) {
        if (claimed && held != null) {
            ObjectGuard.release(held);
        } else if (held != null) {
            ObjectGuard.leave(held);
        }
    }

    /**
     * What to give {@link #leaveHandle}. In a job that moves nothing it is a constant, so compiled code need not save the object
     * across the calls in between.
     */
    public static @Nullable RemoteObject held(@Nullable RemoteObject object) {
        return ObjectGuard.ENABLED ? object : null;
    }

    public static void leave(@Nullable RemoteObject object) {
        if (object != null) {
            ObjectGuard.leave(object);
        }
    }

    /** Comes before a handle tries again. */
    public static void follow(ObjectMovedError news, RemoteObject object) {
        ObjectLocator.follow(object, news);
    }

    /** Starts a closure that own code made. If it gives false, a move has left the closure behind; else {@link #leave} must follow. */
    public static boolean resume(RemoteObject owner) {
        return !ObjectGuard.ENABLED || ObjectGuard.enter(owner) == null;
    }

    /** Whether this job can move objects. */
    public static boolean areOn() {
        return ObjectGuard.ENABLED;
    }

    /** Follows the constructor of {@code RemoteObject}. */
    public static void building(RemoteObject object) {
        ObjectGuard.stay(object);
    }

    /** Ends a constructor of this class that no other of the class has called. */
    public static void built(RemoteObject object, Class<?> type) {
        if (ObjectGuard.ENABLED && object.getClass() == type) {
            ObjectGuard.leave(object);
        }
    }
}
