package jp.internal.checks;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArray;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * The checks before an array goes to foreign code, which has no checks of its own: the JDK, native methods, and JavaParty itself.
 * A value that is no array, or a bad range, is left for that code to report.
 */
public final class ForeignHooks {
    /** The names and descriptors of a class's foreign methods that take arrays. Empty if reflection cannot list its methods. */
    private static final ClassValue<Optional<Set<String>>> FOREIGN_METHODS = new ClassValue<>() {
        @Override
        protected Optional<Set<String>> computeValue(Class<?> type) {
            Set<String> found = new HashSet<>();
            try {
                for (Method method : type.getMethods()) {
                    String descriptor = isForeign(method)
                            ? MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                    .toMethodDescriptorString()
                            : "";
                    if (descriptor.contains("[")) {
                        found.add(method.getName().concat(descriptor));
                    }
                }
            } catch (LinkageError missingTypeInSignature) {
                return Optional.empty();
            }
            return Optional.of(found);
        }
    };

    private ForeignHooks() {}

    /** The code reads a range, and only during the call. */
    public static void read(@Nullable Object array, int from, int to) {
        SharedArray shared = ArrayChecks.find(array);
        if (shared != null && array instanceof Object[]) {
            ArrayChecks.readAll(array, false);
        }
        ArrayChecks.read(shared, from, to);
    }

    /** The code reads the array and all that it holds, and only during the call. */
    public static void readDeep(@Nullable Object array) {
        ArrayChecks.readAll(array, true);
    }

    /** The code writes a range, and only during the call. Gives a longer list for {@link PendingWrite#finish}. */
    public static @Nullable Object write(@Nullable Object pending, @Nullable Object array, int from, int to) {
        if (array == null || array instanceof Object[] || !isArray(array)) {
            useUnchecked(array);
            return pending;
        }
        return new PendingWrite(pending, ArrayChecks.find(array), array, from, to);
    }

    /** The code uses the array in ways that cannot be checked, but only during the call. */
    public static void useUnchecked(@Nullable Object array) {
        if (ArrayChecks.find(array) != null) {
            ArrayChecks.keep(array, true, false);
        }
    }

    /** The code may keep the array, but only reads it. So the node can drop its copy once that code has let go. */
    public static void keepReading(@Nullable Object array) {
        ArrayChecks.keep(array, false, false);
    }

    /** The code may keep the array. */
    public static void keep(@Nullable Object array) {
        if (isArray(array)) {
            ArrayChecks.keep(array, true, false);
        }
    }

    /** The code may keep the array, and the arrays that it holds. */
    public static void keepDeep(@Nullable Object array) {
        if (isArray(array)) {
            ArrayChecks.keep(array, true, true);
        }
    }

    /** Comes before a call by reflection. The program's own methods have their checks. */
    public static void invoke(@Nullable Object callee, @Nullable Object arguments) {
        read(arguments, 0, Integer.MAX_VALUE);
        if (callee instanceof Executable code && arguments instanceof Object[] values && isForeign(code)) {
            for (Object value : values) {
                keepDeep(value);
            }
        }
    }

    /** Comes before a call through one of the program's interfaces. The receiver's class may have the method from the JDK. */
    public static void dispatch(@Nullable Object receiver, @Nullable Object array, String method) {
        if (receiver != null) {
            Optional<Set<String>> foreign = FOREIGN_METHODS.get(receiver.getClass());
            if (foreign.isEmpty() || foreign.get().contains(method)) {
                keepDeep(array);
            }
        }
    }

    private static boolean isForeign(Executable code) {
        ClassLoader loader = code.getDeclaringClass().getClassLoader();
        return loader == null
                || loader.equals(ClassLoader.getPlatformClassLoader())
                || Modifier.isNative(code.getModifiers());
    }

    /** Comes before an atomic or ordered access, which would only order the threads of this node. */
    public static void refuseAtomic(@Nullable Object array) {
        if (ArrayChecks.find(array) != null) {
            throw new RemoteError("An element of a shared array has no atomic or volatile access. Use a plain access"
                    + " in a block that is synchronized on the array.");
        }
    }

    private static boolean isArray(@Nullable Object value) {
        return value != null && value.getClass().isArray();
    }
}
