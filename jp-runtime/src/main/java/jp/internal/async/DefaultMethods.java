package jp.internal.async;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Finds the call of an abstract method that a default method answers, which {@code jpc} cannot see. A default method has no
 * stub, so it would run at once, on the zeros that recorded calls give.
 */
final class DefaultMethods {
    /** Whether a class inherits a default method that has the name of an abstract one. Few do. */
    private static final ClassValue<Boolean> AT_RISK = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            List<String> inherited = new ArrayList<>();
            for (Method method : type.getMethods()) {
                if (method.isDefault()) {
                    inherited.add(method.getName());
                }
            }
            return !inherited.isEmpty() && hasAbstract(type, inherited);
        }
    };

    private DefaultMethods() {}

    private static boolean hasAbstract(Class<?> type, List<String> names) {
        Deque<Class<?>> open = new ArrayDeque<>(List.of(type));
        for (Class<?> next = open.poll(); next != null; next = open.poll()) {
            for (Method method : next.isInterface() ? next.getDeclaredMethods() : new Method[0]) {
                if (Modifier.isAbstract(method.getModifiers()) && names.contains(method.getName())) {
                    return true;
                }
            }
            open.addAll(List.of(next.getInterfaces()));
            if (next.getSuperclass() != null) {
                open.add(next.getSuperclass());
            }
        }
        return false;
    }

    /** Whether the call that is being recorded comes from a default method of the target. */
    static boolean isCalling(Class<?> target) {
        return AT_RISK.get(target)
                && StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .walk(frames -> frames.takeWhile(frame -> frame.getDeclaringClass() != AsyncCaller.class)
                                .anyMatch(frame -> isDefault(frame, target)));
    }

    private static boolean isDefault(StackWalker.StackFrame frame, Class<?> target) {
        for (Method method : target.getMethods()) {
            if (method.isDefault()
                    && method.getDeclaringClass() == frame.getDeclaringClass()
                    && method.getName().equals(frame.getMethodName())) {
                return true;
            }
        }
        return false;
    }
}
