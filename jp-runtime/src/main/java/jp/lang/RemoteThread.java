package jp.lang;

import java.lang.Thread.UncaughtExceptionHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import jp.gen.BodyMarker;
import jp.internal.cluster.Job;
import jp.internal.defaults.JobDefaults;
import jp.internal.monitors.ThreadEndNotifier;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/**
 * A thread that is a remote object: {@link #run} executes on the node where the object is, and any node can start, join
 * and interrupt it. The constructors and methods mean what {@link Thread}'s do. The static methods act on the calling
 * thread, or its node.
 */
public class RemoteThread extends RemoteObject implements Runnable, Resident {
    public static final int MIN_PRIORITY = Thread.MIN_PRIORITY;
    public static final int NORM_PRIORITY = Thread.NORM_PRIORITY;
    public static final int MAX_PRIORITY = Thread.MAX_PRIORITY;

    private static final String NAME_PREFIX = "Thread-";

    private static final RuntimeOperation PERFORM = RuntimeOperation.of(
            RemoteThread.class, "perform", (self, args) -> self.perform((Action) args.get(0), args.orNull(1)));

    private enum Action {
        RUN,
        START,
        JOIN,
        INTERRUPT,
        IS_INTERRUPTED,
        GET_STATE,
        IS_ALIVE,
        GET_NAME,
        SET_NAME,
        GET_PRIORITY,
        SET_PRIORITY,
        IS_DAEMON,
        SET_DAEMON,
        GET_ID,
        GET_STACK_TRACE,
        GET_HANDLER,
        SET_HANDLER,
        TO_STRING
    }

    private final @Nullable Runnable task;
    private final Thread thread;
    private final ThreadEndNotifier end;

    public RemoteThread() {
        this(null, null, nextName(), 0);
    }

    public RemoteThread(@Nullable Runnable task) {
        this(null, task, nextName(), 0);
    }

    public RemoteThread(String name) {
        this(null, null, name, 0);
    }

    public RemoteThread(@Nullable Runnable task, String name) {
        this(null, task, name, 0);
    }

    public RemoteThread(@Nullable ThreadGroup group, @Nullable Runnable task) {
        this(group, task, nextName(), 0);
    }

    public RemoteThread(@Nullable ThreadGroup group, String name) {
        this(group, null, name, 0);
    }

    public RemoteThread(@Nullable ThreadGroup group, @Nullable Runnable task, String name) {
        this(group, task, name, 0);
    }

    public RemoteThread(@Nullable ThreadGroup group, @Nullable Runnable task, String name, long stackSize) {
        this(group, task, name, stackSize, true);
    }

    @SuppressWarnings("this-escape") // The thread does not touch this object before start().
    public RemoteThread(
            @Nullable ThreadGroup group, @Nullable Runnable task, String name, long stackSize, boolean inheritLocals) {
        this.task = task;
        this.thread = new Thread(group, this, name, stackSize, inheritLocals);
        this.end = new ThreadEndNotifier(thread, this);
    }

    /** Node {@code k} of {@code n} gives out the numbers {@code k}, {@code k + n} and so on, so no two are alike and none takes a call. */
    private static String nextName() {
        Job job = Job.current();
        long count = Long.parseLong(new Thread().getName().substring(NAME_PREFIX.length()));
        return NAME_PREFIX.concat(Long.toString(count * job.nodeCount() + job.node()));
    }

    @Override
    public void run() {
        if (Handles.homeOf(this) != null) {
            PERFORM.tell(this, Action.RUN, null);
        } else if (task != null) {
            task.run();
        }
    }

    public void start() {
        PERFORM.tell(this, Action.START, null);
    }

    public final void join() throws InterruptedException {
        join(0);
    }

    public final void join(long millis) throws InterruptedException {
        PERFORM.tell(this, Action.JOIN, millis);
    }

    public final void join(long millis, int nanos) throws InterruptedException {
        if (nanos < 0 || nanos > 999_999) {
            throw new IllegalArgumentException("nanosecond timeout value out of range");
        }
        join(nanos > 0 && millis >= 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }

    /** Returns whether the thread has ended. */
    public final boolean join(Duration duration) throws InterruptedException {
        if (getState() == Thread.State.NEW) {
            throw new IllegalThreadStateException("Thread not started");
        }
        long nanos = TimeUnit.NANOSECONDS.convert(duration);
        if (nanos > 0) {
            join(nanos / 1_000_000, (int) (nanos % 1_000_000));
        }
        return !isAlive();
    }

    public void interrupt() {
        PERFORM.tell(this, Action.INTERRUPT, null);
    }

    public boolean isInterrupted() {
        return get(Action.IS_INTERRUPTED, Boolean.class);
    }

    public Thread.State getState() {
        return get(Action.GET_STATE, Thread.State.class);
    }

    public final boolean isAlive() {
        return get(Action.IS_ALIVE, Boolean.class);
    }

    public final String getName() {
        return get(Action.GET_NAME, String.class);
    }

    public final void setName(String name) {
        PERFORM.tell(this, Action.SET_NAME, name);
    }

    public final int getPriority() {
        return get(Action.GET_PRIORITY, Integer.class);
    }

    public final void setPriority(int priority) {
        PERFORM.tell(this, Action.SET_PRIORITY, priority);
    }

    public final boolean isDaemon() {
        return get(Action.IS_DAEMON, Boolean.class);
    }

    public final void setDaemon(boolean daemon) {
        PERFORM.tell(this, Action.SET_DAEMON, daemon);
    }

    /** The Java thread's id, which is unique only on its node. */
    public long getId() {
        return threadId();
    }

    /** The Java thread's id, which is unique only on its node. */
    public final long threadId() {
        return get(Action.GET_ID, Long.class);
    }

    public StackTraceElement[] getStackTrace() {
        return get(Action.GET_STACK_TRACE, StackTraceElement[].class);
    }

    /** Gives a copy of the handler that was set, or null if none was. */
    public @Nullable UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return (UncaughtExceptionHandler) PERFORM.call(this, Action.GET_HANDLER, null);
    }

    /** Sets a copy of the handler, which runs on this thread's node. */
    public void setUncaughtExceptionHandler(@Nullable UncaughtExceptionHandler handler) {
        PERFORM.tell(this, Action.SET_HANDLER, handler);
    }

    /** What {@code jpc} calls in a subclass's own code, which copies nothing. */
    public void setUncaughtExceptionHandler(@Nullable UncaughtExceptionHandler handler, @Nullable BodyMarker own) {
        thread.setUncaughtExceptionHandler(handler);
    }

    /** Works only on this thread's node, as in its own code, because a group cannot be copied. */
    public final @Nullable ThreadGroup getThreadGroup() {
        return here("getThreadGroup").getThreadGroup();
    }

    /** Works only on this thread's node. */
    public @Nullable ClassLoader getContextClassLoader() {
        return here("getContextClassLoader").getContextClassLoader();
    }

    /** Works only on this thread's node. */
    public void setContextClassLoader(@Nullable ClassLoader loader) {
        here("setContextClassLoader").setContextClassLoader(loader);
    }

    @Override
    public String toString() {
        return get(Action.TO_STRING, String.class);
    }

    public static Thread currentThread() {
        return Thread.currentThread();
    }

    public static void sleep(long millis) throws InterruptedException {
        Thread.sleep(millis);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        Thread.sleep(millis, nanos);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(duration));
    }

    @SuppressWarnings({"ThreadPriorityCheck", "NamedLikeContextualKeyword"}) // It mirrors Thread.
    public static void yield() {
        Thread.yield();
    }

    public static void onSpinWait() {
        Thread.onSpinWait();
    }

    public static boolean interrupted() {
        return Thread.interrupted();
    }

    public static boolean holdsLock(Object object) {
        return Thread.holdsLock(object);
    }

    public static void dumpStack() {
        Thread.dumpStack();
    }

    public static int activeCount() {
        return Thread.activeCount();
    }

    public static @Nullable UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() {
        return Thread.getDefaultUncaughtExceptionHandler();
    }

    public static void setDefaultUncaughtExceptionHandler(@Nullable UncaughtExceptionHandler handler) {
        JobDefaults.setDefaultUncaughtExceptionHandler(handler);
    }

    private Thread here(String method) {
        if (Handles.homeOf(this) != null) {
            throw new RemoteError(
                    "RemoteThread." + method + " works only on the thread's node, " + Handles.nodeOf(this));
        }
        return thread;
    }

    private <T> T get(Action action, Class<T> type) {
        return PERFORM.ask(this, type, action, null);
    }

    // NullAway: Thread rejects a null argument itself. Deprecation: threadId() needs JDK 19.
    @SuppressWarnings({"NullAway", "deprecation", "ThreadPriorityCheck"})
    private @Nullable Object perform(Action action, @Nullable Object argument) throws InterruptedException {
        return switch (action) {
            case IS_INTERRUPTED -> thread.isInterrupted();
            case GET_STATE -> thread.getState();
            case IS_ALIVE -> end.isAhead();
            case GET_NAME -> thread.getName();
            case GET_PRIORITY -> thread.getPriority();
            case IS_DAEMON -> thread.isDaemon();
            case GET_ID -> thread.getId();
            case GET_STACK_TRACE -> thread.getStackTrace();
            case GET_HANDLER -> {
                UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
                yield handler instanceof ThreadGroup ? null : handler;
            }
            case TO_STRING -> thread.toString();
            default -> {
                switch (action) {
                    case RUN -> run();
                    case START -> end.start();
                    case JOIN -> end.await((Long) argument);
                    case INTERRUPT -> thread.interrupt();
                    case SET_NAME -> thread.setName((String) argument);
                    case SET_PRIORITY -> thread.setPriority((Integer) argument);
                    case SET_DAEMON -> thread.setDaemon((Boolean) argument);
                    case SET_HANDLER -> thread.setUncaughtExceptionHandler((UncaughtExceptionHandler) argument);
                    default -> throw new AssertionError(action);
                }
                yield null;
            }
        };
    }
}
