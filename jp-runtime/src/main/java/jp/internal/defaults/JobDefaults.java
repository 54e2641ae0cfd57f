package jp.internal.defaults;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.Supplier;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.objects.Builtin;
import jp.internal.objects.RemoteMonitors;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Changes a default on all nodes, one change at a time. The agent puts each setter in place of the JDK's. */
public final class JobDefaults {
    private static final class Remote {
        static final Builtin SET = Builtin.ofStatic(Remote.class, "set", args -> {
            Setting setting = (Setting) args.get(0);
            Object value = args.orNull(1);
            adopt(setting, value != null && setting.isForwarded() ? Forwarding.resolve(setting, value) : value);
            return null;
        });
    }

    /** What has been set for the job, oldest first, since the locales overlap. Guarded by itself. */
    private static final Map<Setting, @Nullable Object> OF_JOB = new LinkedHashMap<>();

    /** Until then a change is this node's own, as by a transport or another agent. */
    private static volatile boolean joined;

    private JobDefaults() {}

    /** Comes when this node has joined its job, before any code of the program runs. */
    public static void install() {
        if (Job.current().nodeCount() > 1) {
            Forwarding.install();
            joined = true;
        }
    }

    static boolean hasOtherNodes() {
        return joined;
    }

    public static void setDefault(Locale locale) {
        change(Setting.LOCALE, locale);
    }

    public static void setDefault(Locale.Category category, Locale locale) {
        boolean display = Objects.requireNonNull(category) == Locale.Category.DISPLAY;
        change(display ? Setting.DISPLAY_LOCALE : Setting.FORMAT_LOCALE, locale);
    }

    public static void setDefault(@Nullable TimeZone zone) {
        change(Setting.TIME_ZONE, zone == null ? null : zone.clone());
    }

    public static void setIn(@Nullable InputStream stream) {
        change(Setting.IN, stream);
    }

    public static void setOut(@Nullable PrintStream stream) {
        change(Setting.OUT, stream);
    }

    public static void setErr(@Nullable PrintStream stream) {
        change(Setting.ERR, stream);
    }

    public static void setDefaultUncaughtExceptionHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
        change(Setting.UNCAUGHT_HANDLER, handler);
    }

    /** Changes this node first, which throws for a bad argument. */
    private static void change(Setting setting, @Nullable Object value) {
        exclusively(() -> {
            if (!joined || Initializers.isRepeat()) {
                setting.setHere(value);
            } else {
                adopt(setting, value);
                tellOthers(
                        Remote.SET, setting, value != null && setting.isForwarded() ? Forwarding.share(value) : value);
            }
            return null;
        });
    }

    private static void adopt(Setting setting, @Nullable Object value) {
        synchronized (OF_JOB) {
            setting.setHere(value);
            OF_JOB.remove(setting);
            OF_JOB.put(setting, value);
        }
    }

    /** Gives this node the job's values again. See {@link Initializers}. */
    static void undoRepeats() {
        synchronized (OF_JOB) {
            OF_JOB.forEach(Setting::setHere);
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

    static void tellOthers(Builtin operation, @Nullable Object... args) {
        Job job = Job.current();
        for (int node = 0; joined && node < job.nodeCount(); node++) {
            try {
                if (node != job.node() && !Losses.isDead(node)) {
                    operation.callNode(node, args);
                }
            } catch (RemoteError e) {
                if (!Losses.isDead(node)) {
                    throw e;
                }
            }
        }
    }
}
