package jp.internal.tasks.executor;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jp.internal.tasks.executor.QueuedTask.Form;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * What a command that is given to {@code execute} means. The JDK wraps a task together with the future that it completes. A copy
 * of such a wrapper would complete a copy of the future, so the task is taken out, and the future stays here.
 *
 * @param task the program's own part
 * @param isPinned whether it must run on this node, uncopied, since its future cannot be told from its task
 */
record Submission(
        Runnable command,
        Object task,
        Form form,
        @Nullable CompletableFuture<@Nullable Object> future,
        boolean isPinned) {
    private static final String SUPPLY = CompletableFuture.class.getName() + "$AsyncSupply";
    private static final String RUN = CompletableFuture.class.getName() + "$AsyncRun";
    private static final String QUEUEING = ExecutorCompletionService.class.getName() + "$QueueingFuture";

    private static final String ADAPTER = Executors.class.getName() + "$RunnableAdapter";

    /** The fields of each of those wrappers, with the task's first. */
    private static final Map<String, List<String>> NAMES = Map.of(
            SUPPLY, List.of("fn", "dep"),
            RUN, List.of("fn", "dep"),
            QUEUEING, List.of("task"),
            ADAPTER, List.of("task", "result"));

    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            try {
                List<Field> fields = new ArrayList<>();
                for (String name : Objects.requireNonNull(NAMES.get(type.getName()))) {
                    fields.add(JdkAccess.open(type.getDeclaredField(name)));
                }
                return fields.toArray(new Field[0]);
            } catch (NoSuchFieldException e) {
                throw new LinkageError("JDK " + Runtime.version() + " is not supported: " + e, e);
            }
        }
    };

    @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"
    }) // The result has its task's type. Queueing cannot fail.
    static Submission of(Runnable command) {
        if (command instanceof TaskFuture<?> future && future.claim()) {
            return of(command, future);
        }
        if (!(command instanceof Future)) {
            return new Submission(command, command, Form.RUNNABLE, null, false);
        }
        String type = command.getClass().getName();
        if (type.equals(QUEUEING) && read(command, 0) instanceof TaskFuture<?> future && future.claim()) {
            // The wrapper finds the future done, and only queues it.
            future.handle((result, failure) -> {
                command.run();
                return null;
            });
            return of(command, future);
        }
        if (type.equals(SUPPLY) || type.equals(RUN)) {
            Form form = type.equals(RUN) ? Form.RUNNABLE : Form.SUPPLIER;
            return new Submission(
                    command, read(command, 0), form, (CompletableFuture<@Nullable Object>) read(command, 1), false);
        }
        return new Submission(command, command, Form.RUNNABLE, null, true);
    }

    @SuppressWarnings("unchecked") // As above.
    private static Submission of(Runnable command, TaskFuture<?> future) {
        Object task = future.task();
        // A future that is submitted as a task has to end here too.
        boolean isPinned = task instanceof Future<?> && future.form == Form.RUNNABLE;
        return new Submission(command, task, future.form, (CompletableFuture<@Nullable Object>) future, isPinned);
    }

    /** Looks inside what {@code Executors.callable} makes, which cannot be copied. */
    @SuppressWarnings({"unchecked", "NullAway"
    }) // The result is the Callable's. Only a Runnable yields the other value.
    static <V> TaskFuture<V> futureOf(Callable<V> task) {
        return Objects.requireNonNull(task, "task").getClass().getName().equals(ADAPTER)
                ? new TaskFuture<>(read(task, 0), Form.RUNNABLE, (V) readOrNull(task, 1))
                : new TaskFuture<>(task, Form.CALLABLE, null);
    }

    private static Object read(Object wrapper, int field) {
        return Objects.requireNonNull(readOrNull(wrapper, field));
    }

    private static @Nullable Object readOrNull(Object wrapper, int field) {
        try {
            return FIELDS.get(wrapper.getClass())[field].get(wrapper);
        } catch (IllegalAccessException e) {
            throw new LinkageError("JDK " + Runtime.version() + " is not supported: " + e, e);
        }
    }
}
