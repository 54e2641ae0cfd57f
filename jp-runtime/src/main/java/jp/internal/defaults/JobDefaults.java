package jp.internal.defaults;

import java.util.Locale;
import java.util.TimeZone;
import java.util.function.Supplier;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.objects.Builtin;
import jp.internal.objects.RemoteMonitors;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Changes a default on all nodes, one change at a time. The agent puts each {@code setDefault} in place of the JDK's. */
public final class JobDefaults {
    private static final class Remote {
        static final Builtin LOCALE = Builtin.ofStatic(Remote.class, "locale", args -> {
            Locale.setDefault((Locale) args.get(0));
            return null;
        });

        static final Builtin CATEGORY = Builtin.ofStatic(Remote.class, "category", args -> {
            Locale.setDefault((Locale.Category) args.get(0), (Locale) args.get(1));
            return null;
        });

        static final Builtin TIME_ZONE = Builtin.ofStatic(Remote.class, "timeZone", args -> {
            TimeZone.setDefault((TimeZone) args.orNull(0));
            return null;
        });
    }

    /** Until then a change is this node's own, as by a transport or another agent. */
    private static volatile boolean joined;

    private JobDefaults() {}

    /** Comes when this node has joined its job, before any code of the program runs. */
    public static void install() {
        StandardStreams.install();
        joined = Job.current().nodeCount() > 1;
    }

    static boolean hasOtherNodes() {
        return joined;
    }

    public static void setDefault(Locale locale) {
        change(() -> Locale.setDefault(locale), Remote.LOCALE, locale);
    }

    public static void setDefault(Locale.Category category, Locale locale) {
        change(() -> Locale.setDefault(category, locale), Remote.CATEGORY, category, locale);
    }

    public static void setDefault(@Nullable TimeZone zone) {
        change(() -> TimeZone.setDefault(zone), Remote.TIME_ZONE, zone);
    }

    /** Changes this node first, which throws for a bad argument. */
    static void change(Runnable here, Builtin elsewhere, @Nullable Object... args) {
        exclusively(() -> {
            here.run();
            tellOthers(elsewhere, args);
            return null;
        });
    }

    /** Runs a change while no node makes another, so that all nodes see them in one order. */
    static @Nullable Object exclusively(Supplier<@Nullable Object> change) {
        if (!joined) {
            return change.get();
        }
        // The monitor of a remote class is on node 0.
        Object token = RemoteMonitors.enter(SharedStream.class);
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
