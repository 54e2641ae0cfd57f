package jp.internal.statics;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jp.gen.Companion;
import jp.internal.cluster.Job;
import jp.internal.objects.Companions;
import jp.internal.objects.RuntimeOperation;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.reflect.FieldAccessors;
import jp.internal.sharedstatics.SharedStatics;
import org.jspecify.annotations.Nullable;

/**
 * Initializes one remote class as JLS 12.4.2 says, once in the job. Node 0 holds the state. A logical thread has one
 * Java thread there, so that thread tells a recursive request from a concurrent one, whichever node it came through.
 */
public final class ClassInitialization {
    private enum State {
        NEW,
        RUNNING,
        DONE,
        FAILED
    }

    /** The variables that every node keeps, and whether they have their final values. */
    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    private record Snapshot(boolean finished, @Nullable Object[] values) {}

    private static final class Remote {
        static final RuntimeOperation INITIALIZE = RuntimeOperation.ofStatic(Remote.class, "initialize", args -> {
            Companion companion = Companions.of((Class<?>) args.get(0));
            return new Snapshot(
                    companion.initialization().initializeHere(args.job()),
                    FieldAccessors.makeCopyable(companion.readReplicated()));
        });
    }

    /** See {@link #withJobWideStatics}. Guarded by itself. */
    private static final Map<Class<?>, String> JOB_WIDE = new LinkedHashMap<>();

    private static volatile @Nullable Consumer<Class<?>> afterInitializer;

    private final Companion companion;
    private final Class<?> type;
    private final boolean hasInitializer;
    private final Object joining = new Object();
    private boolean joined;
    private State state = State.NEW;
    private @Nullable Thread runner;

    public ClassInitialization(Companion companion, Class<?> type, boolean hasInitializer) {
        this.companion = companion;
        this.type = type;
        this.hasInitializer = hasInitializer;
    }

    /**
     * Comes as the initializer of a remote class, or of a plain one with shared variables, has run on this node.
     *
     * @param sharedNames those of a plain class's shared variables, with commas between them
     */
    public static void initializerEnded(Class<?> type, String sharedNames) {
        synchronized (JOB_WIDE) {
            JOB_WIDE.put(type, sharedNames);
        }
        Consumer<Class<?>> action = afterInitializer;
        if (action != null) {
            action.accept(type);
        }
    }

    /** What {@link #initializerEnded} has been told, in order. A checkpoint saves these classes' variables. */
    public static Map<Class<?>, String> withJobWideStatics() {
        synchronized (JOB_WIDE) {
            return new LinkedHashMap<>(JOB_WIDE);
        }
    }

    /** Lets a restore set final variables, before any other code can have read them. */
    public static void afterEachInitializer(@Nullable Consumer<Class<?>> action) {
        afterInitializer = action;
    }

    /** Returns when the class is initialized, or at once if this logical thread is initializing it. */
    public void ensure(Job job) {
        try {
            if (job.node() == 0 || !runsCode()) {
                initializeHere(job);
            } else {
                joinSharedStatics(job);
                adopt(Remote.INITIALIZE.askNode(job, 0, Snapshot.class, type));
            }
        } catch (Error e) {
            StackTraceCleaner.clean(e);
            throw e;
        }
    }

    /** Comes before the initializer, whose calls to other nodes may use the variables there. */
    private void joinSharedStatics(Job job) {
        String names = companion.sharedStatics();
        if (!names.isEmpty() && job.nodeCount() > 1) {
            synchronized (joining) {
                if (!joined) {
                    SharedStatics.join(job, type, names);
                    joined = true;
                }
            }
        }
    }

    private @Nullable ClassInitialization parent() {
        Class<?> parent = Objects.requireNonNull(type.getSuperclass());
        return Companions.isBuiltIn(parent) ? null : Companions.of(parent).initialization();
    }

    private boolean runsCode() {
        ClassInitialization parent = parent();
        return hasInitializer || (parent != null && parent.runsCode());
    }

    private synchronized void adopt(Snapshot snapshot) {
        if (state != State.DONE) {
            companion.writeReplicated(snapshot.values());
            if (snapshot.finished()) {
                finish();
            }
        }
    }

    /** Returns false for a recursive request. */
    private boolean initializeHere(Job job) {
        State before = claim();
        if (before != State.NEW) {
            return before == State.DONE;
        }
        try {
            ClassInitialization parent = parent();
            if (parent != null) {
                parent.initializeHere(job);
            }
            joinSharedStatics(job);
            runInitializer(job);
            initializerEnded(type, "");
        } catch (Throwable t) {
            enter(State.FAILED);
            throw t instanceof Error error ? error : new ExceptionInInitializerError(t);
        }
        finish();
        return true;
    }

    /** The class is the whole job's, so it must not fail by the interrupt that a caller's death brings. */
    private void runInitializer(Job job) {
        if (hasInitializer && job.keepsGoing()) {
            job.endpoint().cluster().runDeferringInterrupts(companion::runInitializer);
        } else {
            companion.runInitializer();
        }
    }

    /** Waits for another thread's initialization, and starts this thread's if there was none. */
    private synchronized State claim() {
        boolean interrupted = false;
        while (state == State.RUNNING && !Thread.currentThread().equals(runner)) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        State before = state;
        if (before == State.FAILED) {
            throw new NoClassDefFoundError("Could not initialize class " + type.getName());
        }
        if (before == State.NEW) {
            state = State.RUNNING;
            runner = Thread.currentThread();
        }
        return before;
    }

    private void finish() {
        companion.publish();
        enter(State.DONE);
    }

    private synchronized void enter(State last) {
        state = last;
        runner = null;
        notifyAll();
    }
}
