package jp.gen;

import java.util.concurrent.TimeUnit;
import jp.internal.cluster.Job;
import jp.internal.monitors.RemoteMonitors;
import jp.internal.monitors.RemoteMonitors.Use;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.paths.LocalCursor;
import org.jspecify.annotations.Nullable;

/** Takes the place of each use of a monitor other than own code's {@code this}, since any may be on another node. */
public final class Monitors {
    private Monitors() {}

    /** Starts a {@code synchronized} block on a value or a cursor, and gives a token. */
    public static @Nullable Object enter(@Nullable Object monitor) {
        return monitor == null ? null : RemoteMonitors.enter(Job.current(), monitor);
    }

    /** What the block itself locks. */
    public static @Nullable Object lockOf(@Nullable Object token) {
        return LocalCursor.valueOf(token);
    }

    /** Follows each way out of the block. */
    public static void exit(Object token) {
        RemoteMonitors.exit(token);
    }

    public static void await(Object monitor) throws InterruptedException {
        use(monitor, Use.WAIT, 0, 0);
    }

    public static void awaitMillis(Object monitor, long millis) throws InterruptedException {
        use(monitor, Use.WAIT, millis, 0);
    }

    public static void awaitNanos(Object monitor, long millis, int nanos) throws InterruptedException {
        use(monitor, Use.WAIT, millis, nanos);
    }

    /** {@code unit.timedWait(monitor, timeout)}. */
    public static void timedWait(TimeUnit unit, Object monitor, long timeout) throws InterruptedException {
        if (timeout > 0) {
            use(monitor, Use.WAIT, unit.toMillis(timeout), (int) (unit.toNanos(timeout) % 1_000_000));
        }
    }

    public static void wake(Object monitor) throws InterruptedException {
        use(monitor, Use.NOTIFY, 0, 0);
    }

    public static void wakeAll(Object monitor) throws InterruptedException {
        use(monitor, Use.NOTIFY_ALL, 0, 0);
    }

    public static boolean holdsLock(Object monitor) throws InterruptedException {
        return use(monitor, Use.HOLDS_LOCK, 0, 0);
    }

    private static boolean use(Object monitor, Use use, long millis, int nanos) throws InterruptedException {
        try {
            return RemoteMonitors.use(Job.current(), monitor, use, millis, nanos);
        } catch (InterruptedException | RuntimeException e) {
            StackTraceCleaner.clean(e);
            throw e;
        }
    }
}
