package jp.internal.tasks;

import java.lang.invoke.MethodHandleInfo;
import jp.internal.values.LambdaCopies;
import jp.spi.profile.SourceLocation;

/**
 * How messages and the profile name the tasks of one class.
 *
 * @param subject starts a sentence, such as {@code The task Walk} or {@code A task from Sweep.main}
 * @param label the same with the name of a path's root, as {@link jp.gen.Copies} takes it
 * @param code the class and method that hold the task's code
 */
public record TaskName(String subject, String label, SourceLocation code) {
    private static final String LAMBDA = "lambda$";

    private static final ClassValue<TaskName> OF_CLASS = new ClassValue<>() {
        @Override
        protected TaskName computeValue(Class<?> type) {
            MethodHandleInfo target = LambdaCopies.targetOf(type);
            if (target == null) {
                return named("The task " + shortName(type), type, "compute");
            }
            Class<?> host = target.getDeclaringClass();
            String method = target.getName();
            if (!method.startsWith(LAMBDA)) {
                return named("The task " + shortName(host) + "." + method, host, method);
            }
            // Compilers name a lambda's method lambda$main$0 or lambda$0.
            String around = method.substring(LAMBDA.length()).replaceAll("(^|\\$)[0-9]+.*|\\$.*|^reference.*", "");
            return named("A task from " + shortName(host) + (around.isEmpty() ? "" : "." + around), host, around);
        }
    };

    public static TaskName of(Object task) {
        return OF_CLASS.get(task.getClass());
    }

    private static TaskName named(String subject, Class<?> host, String method) {
        return new TaskName(subject, subject + ":task", new SourceLocation(host.getName(), method, "", 0));
    }

    private static String shortName(Class<?> type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1);
    }
}
