package jp.internal.checks;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import karmi.serial.spi.JdkAccess;

/** Confirms before a loop that it will run only the code that the agent has seen. */
public final class LinkageHooks {
    private static final MethodHandle NEEDS_INITIALIZATION;

    static {
        try {
            NEEDS_INITIALIZATION =
                    JdkAccess.unsafeMethod("shouldBeInitialized", MethodType.methodType(boolean.class, Class.class));
        } catch (ReflectiveOperationException e) {
            throw JdkAccess.unchecked(e);
        }
    }

    private static final ClassValue<AtomicBoolean> INITIALIZED = new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
            return new AtomicBoolean();
        }
    };

    private static final ClassValue<Set<String>> METHOD_NAMES = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            Set<String> names = new HashSet<>();
            for (Method method : type.getDeclaredMethods()) {
                names.add(method.getName());
            }
            return names;
        }
    };

    private LinkageHooks() {}

    /** Until then, a use of the class runs its initializer, or waits for another thread that does. */
    public static boolean isInitialized(Class<?> type) {
        AtomicBoolean known = INITIALIZED.get(type);
        try {
            if (!known.get() && !(boolean) NEEDS_INITIALIZATION.invokeExact(type)) {
                known.set(true);
            }
        } catch (Throwable e) {
            throw JdkAccess.unchecked(e);
        }
        return known.get();
    }

    /** Whether no subclass of the owner overrides a method of this name for the receiver. */
    public static boolean inherits(Object receiver, Class<?> owner, String method) {
        try {
            Class<?> type = receiver.getClass();
            while (type != owner && type != null && !METHOD_NAMES.get(type).contains(method)) {
                type = type.getSuperclass();
            }
            return type == owner;
        } catch (LinkageError missingTypeInSignature) {
            return false;
        }
    }
}
