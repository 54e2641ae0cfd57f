package jp.internal.defaults;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes of a class's static initializer count once, though each node runs it. Otherwise a node that loads the
 * class late would undo what the program has set since, or wrap a stream twice. Whichever node first comes to the
 * initializer's n-th change makes it for the job. On any other it is a repeat, which holds there until the initializer ends.
 */
public final class InitializerChanges {
    private static final class Run {
        final String className;
        final @Nullable Run outer;
        int changes;
        boolean hasRepeated;

        Run(String className, @Nullable Run outer) {
            this.className = className;
            this.outer = outer;
        }
    }

    private static final class Remote {
        /** How many changes of each class's initializer have been made for the job. Node 0 keeps it. */
        static final Map<Object, Integer> MADE = new ConcurrentHashMap<>();

        static final RuntimeOperation CLAIM = RuntimeOperation.ofStatic(Remote.class, "claim", args -> {
            boolean isFirst = (Integer) args.get(1) > MADE.getOrDefault(args.get(0), 0);
            if (isFirst) {
                MADE.put(args.get(0), (Integer) args.get(1));
            }
            return isFirst;
        });
    }

    private static final ThreadLocal<@Nullable Run> INNERMOST = new ThreadLocal<>();

    /** How many of this node's running initializers have repeated a change. */
    private static final AtomicInteger REPEATING = new AtomicInteger();

    private InitializerChanges() {}

    /** The agent puts this at the start of each static initializer. */
    public static void begin(String className) {
        INNERMOST.set(new Run(className, INNERMOST.get()));
    }

    /** The agent puts this wherever a static initializer ends. */
    public static void end() {
        Run run = INNERMOST.get();
        if (run != null) {
            INNERMOST.set(run.outer);
            if (run.hasRepeated && REPEATING.decrementAndGet() == 0) {
                JobDefaults.undoRepeats();
            }
        }
    }

    /** Counts a change that this thread is making, inside {@link JobDefaults#exclusively}. */
    static boolean isRepeat() {
        Run run = INNERMOST.get();
        if (run == null
                || !JobDefaults.hasOtherNodes()
                || Remote.CLAIM.askNode(JobDefaults.job(), 0, Boolean.class, run.className, ++run.changes)) {
            return false;
        }
        if (!run.hasRepeated) {
            run.hasRepeated = true;
            REPEATING.incrementAndGet();
        }
        return true;
    }
}
