package jp.gen;

import jp.internal.cluster.Job;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.profile.CopyCounters;
import jp.internal.values.CopyPolicy;
import jp.lang.RemoteError;
import karmi.reference.spi.StackReserve;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** Copies what enters and leaves a remote object on the caller's node. {@link Calls} explains the labels. */
public final class Copies {
    private static final Copier COPIER = new Copier(CopyPolicy.INSTANCE);

    private Copies() {}

    /** Copies a call's only mutable argument. */
    public static <T extends @Nullable Object> T argument(T value, String label) {
        try {
            return copy(value, label);
        } catch (CopyException e) {
            throw badArgument(e, label);
        }
    }

    /** Copies a call's mutable arguments in place, as one graph. */
    public static void arguments(@Nullable Object[] values, String label) {
        try {
            if (Job.PROFILED) {
                CopyCounters.copyAll(COPIER, values, label);
            } else {
                COPIER.copyAll(values);
            }
        } catch (CopyException e) {
            throw badArgument(e, label);
        }
    }

    public static @Nullable Object result(@Nullable Object value, String label) {
        try {
            return value == null ? null : copy(value, label);
        } catch (CopyException e) {
            throw badResult(e, label);
        }
    }

    private static <T extends @Nullable Object> T copy(T value, String label) {
        return Job.PROFILED ? CopyCounters.copy(COPIER, value, label) : COPIER.copy(value);
    }

    public static Throwable thrown(Throwable thrown) {
        // Copying needs the stack or the heap that has just run out, and these errors hold nothing of the program's.
        if (thrown.getClass() == StackOverflowError.class || thrown.getClass() == OutOfMemoryError.class) {
            return thrown;
        }
        StackReserve.beforeTrace();
        Throwable copy = COPIER.copyException(thrown);
        StackTraceCleaner.clean(copy);
        return copy;
    }

    static RemoteError badArgument(CopyException failure, String label) {
        int colon = label.indexOf(':');
        String[] names = colon < 0 ? new String[0] : label.substring(colon + 1).split(",", -1);
        int index = failure.rootIndex();
        String root = index >= 0 && index < names.length ? names[index] : "argument";
        return Calls.error(Calls.nameIn(label) + " has not run: " + failure.describe(root), failure.getCause(), false);
    }

    static RemoteError badResult(CopyException failure, String label) {
        return Calls.error(
                Calls.nameIn(label) + " has run, but: " + failure.describe("result"), failure.getCause(), true);
    }
}
