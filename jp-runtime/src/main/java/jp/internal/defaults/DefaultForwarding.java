package jp.internal.defaults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Thread.UncaughtExceptionHandler;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.objects.RuntimeOperation;
import karmi.transport.spi.MiddlewareThread;

/** Gives the other nodes a stream or a handler that forwards to the one that the program has set. */
final class DefaultForwarding {
    private static final class Remote {
        static final RuntimeOperation INPUT =
                RuntimeOperation.ofStatic(Remote.class, "input", args -> new SharedDefault(first(JvmDefault.IN)));
    }

    private record ForwardingHandler(SharedDefault target) implements UncaughtExceptionHandler {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            // A node's own threads may have ended for lack of memory, or be needed for the call.
            if (thread instanceof JobThread || thread instanceof MiddlewareThread) {
                ((UncaughtExceptionHandler) first(JvmDefault.UNCAUGHT_HANDLER)).uncaughtException(thread, thrown);
            } else {
                target.handle(thread.getName(), thrown);
            }
        }
    }

    /** What this node started with. Filled before any code of the program runs. */
    private static final Map<JvmDefault, Object> FIRST = new EnumMap<>(JvmDefault.class);

    private DefaultForwarding() {}

    /** Takes what this node has now for its first values, and gives it the standard input of node 0. */
    static void install(Job job) {
        if (job.node() != 0) {
            try {
                // Reading FileDescriptor.in now throws. It would give the end of the input.
                System.in.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            System.setIn(new ForwardingInputStream(null));
        }
        FIRST.put(JvmDefault.IN, System.in);
        FIRST.put(JvmDefault.OUT, System.out);
        FIRST.put(JvmDefault.ERR, System.err);
        FIRST.put(JvmDefault.UNCAUGHT_HANDLER, Thread.getDefaultUncaughtExceptionHandler());
    }

    private static Object first(JvmDefault setting) {
        return Objects.requireNonNull(FIRST.get(setting));
    }

    static SharedDefault inputOfJob() {
        return Remote.INPUT.askNode(JobDefaults.job(), 0, SharedDefault.class);
    }

    /** Gives what is sent in place of a value. A setting stands for what the receiving node started with. */
    @SuppressWarnings("ReferenceEquality") // Only the very object is a first one.
    static Object share(Object value) {
        for (Map.Entry<JvmDefault, Object> first : FIRST.entrySet()) {
            if (first.getValue() == value) {
                return first.getKey();
            }
        }
        if (value instanceof ForwardingPrintStream forwarding) {
            return forwarding.target;
        }
        if (value instanceof ForwardingHandler forwarding) {
            return forwarding.target;
        }
        return value instanceof ForwardingInputStream forwarding ? forwarding.source() : new SharedDefault(value);
    }

    /** Undoes {@link #share}. */
    static Object resolve(JvmDefault setting, Object shared) {
        if (!(shared instanceof SharedDefault target)) {
            return first((JvmDefault) shared);
        }
        Object local = target.local;
        if (local == null) {
            local = switch (setting) {
                case IN -> new ForwardingInputStream(target);
                case UNCAUGHT_HANDLER -> new ForwardingHandler(target);
                default -> new ForwardingPrintStream(target);
            };
            target.local = local;
        }
        return local;
    }
}
