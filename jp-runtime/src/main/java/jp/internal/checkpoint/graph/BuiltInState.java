package jp.internal.checkpoint.graph;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.Thread.UncaughtExceptionHandler;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jp.internal.checkpoint.graph.SavedFields.Slot;
import jp.internal.objects.Handle;
import jp.internal.objects.RuntimeOperation;
import jp.internal.team.TeamId;
import jp.lang.RemoteThread;
import jp.sync.Barrier;
import jp.sync.RemoteCounter;
import jp.sync.RemoteLatch;
import jp.sync.RemoteLock;
import jp.sync.RemoteQueue;
import jp.sync.Team;
import karmi.serial.spi.FieldWrites;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint keeps of a {@link RemoteThread} and of the classes of {@code jp.sync}. The names of the slots are stored, and stay
 * when the fields behind them change.
 */
final class BuiltInState {
    private static final RuntimeOperation TEAM_ID =
            RuntimeOperation.of(BuiltInState.class, Team.class, "teamId", (team, args) -> read(team, "home", "id"));

    private static final Field THREAD = SavedFields.field(RemoteThread.class, "thread");

    private BuiltInState() {}

    private static Object read(@Nullable Object holder, String... path) throws ReflectiveOperationException {
        Object value = requireNonNull(holder);
        for (String name : path) {
            value = requireNonNull(JdkAccess.read(value, name));
        }
        return value;
    }

    /** The number that its constructor takes, or 0. */
    static int sizeOf(Handle object) throws ReflectiveOperationException {
        if (object instanceof Barrier) {
            return (Integer) read(object, "rounds", "parties");
        } else if (object instanceof Team) {
            return ((TeamId) read(object, "home", "id")).size();
        } else if (object instanceof RemoteQueue<?> queue) {
            return queue.size() + queue.remainingCapacity();
        }
        return object instanceof RemoteLatch latch ? (int) latch.getCount() : 0;
    }

    /** Makes a remote object on this node, with the runtime's state and without the program's. */
    static Handle create(Class<?> type, int size) throws ReflectiveOperationException {
        if (RemoteThread.class.isAssignableFrom(type)) {
            return (Handle) SavedFields.borrowedConstructor(type, RemoteThread.class, String.class)
                    .newInstance("");
        } else if (type == Barrier.class
                || type == Team.class
                || type == RemoteQueue.class
                || type == RemoteLatch.class) {
            return (Handle)
                    JdkAccess.open(type.getDeclaredConstructor(int.class)).newInstance(size);
        }
        return type == RemoteCounter.class ? new RemoteCounter() : (Handle) SavedFields.allocate(type);
    }

    /** Gives an object that a static initializer has made the saved size, or returns false. */
    static boolean resize(Handle object, int size) throws ReflectiveOperationException {
        if (object instanceof RemoteLatch) {
            FieldWrites.set(SavedFields.field(RemoteLatch.class, "latch"), object, new CountDownLatch(size));
        }
        return sizeOf(object) == size;
    }

    /** Those that this one class adds. A lock and its conditions take the JDK's serial form, which has no owner and no waiters. */
    static List<Slot> slotsOf(Class<?> type) {
        if (type == RemoteThread.class) {
            return slotsOfThread();
        } else if (type == Team.Member.class) {
            return List.of(
                    SavedFields.slotFor(SavedFields.field(type, "rank")),
                    new Slot(type, "team", Team.class, BuiltInState::teamOf, BuiltInState::joinTeam, true));
        } else if (type == RemoteLock.class) {
            return List.of(SavedFields.slotFor(SavedFields.field(type, "lock")));
        } else if (type.getName().equals("jp.sync.RemoteCondition")) {
            return List.of(SavedFields.slotFor(SavedFields.field(type, "condition")));
        } else if (type == RemoteCounter.class) {
            return List.of(new Slot(
                    type,
                    "value",
                    long.class,
                    counter -> ((RemoteCounter) requireNonNull(counter)).get(),
                    (counter, value) -> ((RemoteCounter) requireNonNull(counter)).set((Long) requireNonNull(value)),
                    false));
        } else if (type == RemoteQueue.class) {
            return List.of(new Slot(
                    type, "elements", Object[].class, queue -> queueOf(queue).toArray(), BuiltInState::refill, true));
        }
        return List.of();
    }

    @SuppressWarnings("unchecked") // It gets back what it held.
    private static RemoteQueue<Object> queueOf(@Nullable Object queue) {
        return (RemoteQueue<Object>) requireNonNull(queue);
    }

    private static void refill(@Nullable Object queue, @Nullable Object elements) {
        queueOf(queue).clear();
        queueOf(queue).addAll(Arrays.asList((Object[]) requireNonNull(elements)));
    }

    private static Object teamOf(@Nullable Object member) throws IOException, ReflectiveOperationException {
        Object team = JdkAccess.read(requireNonNull(member), "team");
        if (team == null) {
            throw new IOException("the state holds " + member + " of a Team.run, whose team ends with that call");
        }
        return team;
    }

    /** A member takes its rank with its first call, as one does that has been sent to its thread. */
    private static void joinTeam(@Nullable Object member, @Nullable Object team) throws IllegalAccessException {
        FieldWrites.set(SavedFields.field(Team.Member.class, "team"), requireNonNull(member), team);
        FieldWrites.set(SavedFields.field(Team.Member.class, "id"), member, TEAM_ID.call((Team) requireNonNull(team)));
    }

    private static Thread threadOf(@Nullable Object remoteThread) throws IllegalAccessException {
        return (Thread) requireNonNull(THREAD.get(remoteThread));
    }

    @SuppressWarnings("ThreadPriorityCheck") // It is the program's choice.
    private static List<Slot> slotsOfThread() {
        Class<?> owner = RemoteThread.class;
        return List.of(
                SavedFields.slotFor(SavedFields.field(owner, "task")),
                new Slot(
                        owner,
                        "name",
                        String.class,
                        object -> threadOf(object).getName(),
                        (object, name) -> threadOf(object).setName((String) name),
                        false),
                new Slot(
                        owner,
                        "priority",
                        int.class,
                        object -> threadOf(object).getPriority(),
                        (object, priority) -> threadOf(object).setPriority((Integer) requireNonNull(priority)),
                        false),
                new Slot(
                        owner,
                        "daemon",
                        boolean.class,
                        object -> threadOf(object).isDaemon(),
                        (object, daemon) -> {
                            // The thread in a static final variable may be running already.
                            if (!threadOf(object).isAlive()) {
                                threadOf(object).setDaemon((Boolean) requireNonNull(daemon));
                            }
                        },
                        false),
                new Slot(
                        owner,
                        "handler",
                        UncaughtExceptionHandler.class,
                        object -> {
                            Object handler = threadOf(object).getUncaughtExceptionHandler();
                            return handler instanceof ThreadGroup ? null : handler;
                        },
                        (object, handler) ->
                                threadOf(object).setUncaughtExceptionHandler((UncaughtExceptionHandler) handler),
                        false));
    }
}
