package jp.gen;

import jp.internal.cluster.Job;
import jp.internal.shared.SharedArrays;
import jp.internal.sharedstatics.SharedStatics;
import jp.internal.sharedstatics.VolatileWriteLock;
import jp.internal.statics.ClassInitialization;
import org.jspecify.annotations.Nullable;

/** What a {@code @Shared} mark compiles to. A site names the variable for messages, such as {@code grid (Grid.java:9)}. */
public final class Sharing {
    private Sharing() {}

    /** Comes before each store to a marked variable. It throws {@code RemoteError} for a value that cannot be shared. */
    public static void share(@Nullable Object value, String site) {
        // The monitor of a shared array is another object's, so a block that is under way would no longer exclude
        // anyone.
        if (value != null && value.getClass().isArray() && Thread.holdsLock(value)) {
            throw Calls.error(
                    "Cannot share " + site + " while this thread holds its monitor. Mark a variable that has the array"
                            + " before the synchronized block.",
                    null,
                    false);
        }
        SharedArrays.share(value, site);
    }

    /** Takes the place of {@code new T[n][m]} that is stored straight into a marked variable. Rows then exist only where used. */
    public static Object newArray(Class<?> type, int[] dimensions, String site) {
        return SharedArrays.newArray(type, dimensions, site);
    }

    /** Ends the initializer of a plain class. Gives the job's values of the named variables, or null if they stay as they are. */
    public static @Nullable Object @Nullable [] joinStatics(Class<?> type, String names) {
        Job job = Job.current();
        ClassInitialization.initializerEnded(type, names);
        return job.nodeCount() == 1 ? null : SharedStatics.join(job, type, names);
    }

    /** Takes the place of {@link #joinStatics} if the initializer throws. */
    public static void initializerFailed(Class<?> type) {
        Job job = Job.current();
        if (job.nodeCount() > 1) {
            SharedStatics.initializerFailed(job, type);
        }
    }

    /** Comes before and after each read of a marked {@code volatile} static variable. */
    public static void awaitVolatileWrite() {
        Volatiles.LOCK.awaitWriter();
    }

    public static void beginVolatileWrite() {
        Volatiles.LOCK.beginWrite();
    }

    public static void endVolatileWrite() {
        Volatiles.LOCK.endWrite();
    }

    /** A constant for the JIT, which only a program with such a variable makes. */
    private static final class Volatiles {
        static final VolatileWriteLock LOCK = VolatileWriteLock.of(Job.current());
    }
}
