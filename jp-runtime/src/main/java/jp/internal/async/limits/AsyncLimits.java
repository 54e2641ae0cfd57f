package jp.internal.async.limits;

import jp.spi.JobSettings;
import karmi.settings.Setting;
import org.jspecify.annotations.Nullable;

/** The bounds on a node's asynchronous calls, as its system properties set them. */
public final class AsyncLimits {
    /** A limit and its property. If the program has given that a bad value, the limit is its default and {@link #check} complains. */
    public record Limit(Setting<Long> setting, long value) {
        @Override
        public String toString() {
            return setting.option(value);
        }
    }

    /** Written only while this class is initialized, which an exception would break for good. */
    private static @Nullable String complaint;

    private static final long QUARTER_OF_HEAP = Runtime.getRuntime().maxMemory() / 4;

    public static final Limit STARTED_BYTES = read(JobSettings.ASYNC_STARTED_BYTES, QUARTER_OF_HEAP);
    public static final Limit RECEIVED_BYTES = read(JobSettings.ASYNC_RECEIVED_BYTES, QUARTER_OF_HEAP);
    static final Limit THREADS = read(JobSettings.ASYNC_THREADS, 1024);
    static final Limit STALL_MILLIS = read(JobSettings.ASYNC_STALL_MILLIS, 30_000);

    private AsyncLimits() {}

    private static Limit read(Setting<Long> setting, long fallback) {
        try {
            return new Limit(setting, setting.orElse(fallback));
        } catch (IllegalArgumentException e) {
            complaint = e.getMessage();
            return new Limit(setting, fallback);
        }
    }

    public static void check() {
        if (complaint != null) {
            throw new IllegalArgumentException(complaint);
        }
    }

    /** The reason for refusing a call that can get no thread. */
    public static String noThread(int node, OutOfMemoryError error) {
        return "Node " + node + " could not start a thread (" + error.getMessage()
                + "). Raise the system's limit on threads, or lower " + THREADS;
    }
}
