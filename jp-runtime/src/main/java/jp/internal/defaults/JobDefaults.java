package jp.internal.defaults;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.Supplier;
import jp.internal.cluster.Job;
import jp.internal.monitors.RemoteMonitors;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Changes a default on all nodes, one change at a time. The agent puts each setter in place of the JDK's. */
public final class JobDefaults {
    private static final class Remote {
        static final RuntimeOperation SET = RuntimeOperation.ofStatic(Remote.class, "set", args -> {
            JvmDefault setting = (JvmDefault) args.get(0);
            Object value = args.orNull(1);
            adopt(setting, value != null && setting.isForwarded() ? DefaultForwarding.resolve(setting, value) : value);
            return null;
        });
    }

    /** What has been set for the job, oldest first, since the locales overlap. Guarded by itself. */
    private static final Map<JvmDefault, @Nullable Object> OF_JOB = new LinkedHashMap<>();

    /** Until then a change is this node's own, as by a transport or another agent. */
    private static volatile boolean joined;

    private JobDefaults() {}

    /** Comes when this node has joined its job, before any code of the program runs. */
    public static void install() {
        if (Job.current().nodeCount() > 1) {
            DefaultForwarding.install();
            joined = true;
        }
    }

    static boolean hasOtherNodes() {
        return joined;
    }

    public static void setDefault(Locale locale) {
        change(JvmDefault.LOCALE, locale);
    }

    public static void setDefault(Locale.Category category, Locale locale) {
        boolean display = Objects.requireNonNull(category) == Locale.Category.DISPLAY;
        change(display ? JvmDefault.DISPLAY_LOCALE : JvmDefault.FORMAT_LOCALE, locale);
    }

    public static void setDefault(@Nullable TimeZone zone) {
        change(JvmDefault.TIME_ZONE, zone == null ? null : zone.clone());
    }

    public static void setIn(@Nullable InputStream stream) {
        change(JvmDefault.IN, stream);
    }

    public static void setOut(@Nullable PrintStream stream) {
        change(JvmDefault.OUT, stream);
    }

    public static void setErr(@Nullable PrintStream stream) {
        change(JvmDefault.ERR, stream);
    }

    public static void setDefaultUncaughtExceptionHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
        change(JvmDefault.UNCAUGHT_HANDLER, handler);
    }

    /** Changes this node first, which throws for a bad argument. */
    private static void change(JvmDefault setting, @Nullable Object value) {
        exclusively(() -> {
            if (!joined || InitializerChanges.isRepeat()) {
                setting.setHere(value);
            } else {
                adopt(setting, value);
                tellOthers(
                        Remote.SET,
                        setting,
                        value != null && setting.isForwarded() ? DefaultForwarding.share(value) : value);
            }
            return null;
        });
    }

    private static void adopt(JvmDefault setting, @Nullable Object value) {
        synchronized (OF_JOB) {
            setting.setHere(value);
            OF_JOB.remove(setting);
            OF_JOB.put(setting, value);
        }
    }

    /** Gives this node the job's values again. See {@link InitializerChanges}. */
    static void undoRepeats() {
        synchronized (OF_JOB) {
            OF_JOB.forEach(JvmDefault::setHere);
        }
        JobProperties.undoRepeats();
    }

    /** Runs a change while no node makes another, so that all nodes see them in one order. */
    static @Nullable Object exclusively(Supplier<@Nullable Object> change) {
        if (!joined) {
            return change.get();
        }
        // The monitor of a remote class is on node 0.
        Object token = RemoteMonitors.enter(SharedDefault.class);
        try {
            synchronized (token) {
                return change.get();
            }
        } finally {
            RemoteMonitors.exit(token);
        }
    }

    static void tellOthers(RuntimeOperation operation, @Nullable Object... args) {
        Job job = Job.current();
        for (int node = 0; joined && node < job.nodeCount(); node++) {
            try {
                if (node != job.node() && !Job.current().isDead(node)) {
                    operation.callNode(node, args);
                }
            } catch (RemoteError e) {
                if (!Job.current().isDead(node)) {
                    throw e;
                }
            }
        }
    }
}
