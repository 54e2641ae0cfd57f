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
import jp.internal.tree.Broadcast;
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

    /** Null unless this JVM has joined a job of several nodes. Until then a change is its own, as by a transport or another agent. */
    private static volatile @Nullable Job joined;

    private JobDefaults() {}

    /** Comes when this node has joined its job, before any code of the program runs. */
    public static void install(Job job) {
        if (job.nodeCount() > 1) {
            DefaultForwarding.install(job);
            joined = job;
        }
    }

    static boolean hasOtherNodes() {
        return joined != null;
    }

    /** Only if it {@link #hasOtherNodes}. */
    static Job job() {
        return Objects.requireNonNull(joined);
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
            if (joined == null || InitializerChanges.isRepeat()) {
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
        if (joined == null) {
            return change.get();
        }
        // The monitor of a remote class is on node 0.
        Object token = RemoteMonitors.enter(job(), SharedDefault.class);
        try {
            synchronized (token) {
                return change.get();
            }
        } finally {
            RemoteMonitors.exit(token);
        }
    }

    static void tellOthers(RuntimeOperation operation, @Nullable Object... args) {
        Job job = joined;
        if (job != null) {
            Broadcast.visitOthers(job, operation, args);
        }
    }
}
