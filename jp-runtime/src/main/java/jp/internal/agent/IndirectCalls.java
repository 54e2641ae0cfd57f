package jp.internal.agent;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.cluster.Job;
import jp.internal.reflect.LocalUseCheck;
import jp.internal.reflect.MarkedFields;
import org.jspecify.annotations.Nullable;

/**
 * The hooks for a method that has an {@link Interception}, but is called through {@code Method.invoke} or a method handle. Its
 * own hook cannot run there, so the call is refused if that hook would have changed anything.
 */
public final class IndirectCalls {
    /** The JDK's methods, and whether each is intercepted. */
    private static final Map<Method, Boolean> INTERCEPTED = new ConcurrentHashMap<>();

    private IndirectCalls() {}

    /** Comes before {@code Method.invoke}. A null method or a wrong target is left for that to report. */
    public static void invoke(
            @Nullable Method method, @Nullable Object target, @Nullable Object @Nullable [] arguments) {
        if (method == null || !isIntercepted(method)) {
            return;
        }
        int first = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        @Nullable Object[] operands = new Object[first + (arguments == null ? 0 : arguments.length)];
        if (first == 1) {
            operands[0] = target;
        }
        if (arguments != null) {
            System.arraycopy(arguments, 0, operands, first, arguments.length);
        }
        check(method, operands);
    }

    public static MethodHandle unreflect(MethodHandle made, Lookup lookup, Method method) {
        return isIntercepted(method)
                ? checking(made, checkOf(method, made.type().parameterCount()))
                : made;
    }

    public static MethodHandle findVirtual(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, MethodType type) {
        Method method = interceptedMethod(owner, name, type);
        return method == null ? made : unreflect(made, lookup, method);
    }

    public static MethodHandle findStatic(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, MethodType type) {
        return findVirtual(made, lookup, owner, name, type);
    }

    public static MethodHandle bind(MethodHandle made, Lookup lookup, Object receiver, String name, MethodType type) {
        Method method = interceptedMethod(receiver.getClass(), name, type);
        return method == null
                ? made
                : checking(made, checkOf(method, type.parameterCount() + 1).bindTo(receiver));
    }

    private static @Nullable Method interceptedMethod(Class<?> owner, String name, MethodType type) {
        try {
            Method method = owner.getClassLoader() == null ? owner.getMethod(name, type.parameterArray()) : null;
            return method != null && isIntercepted(method) ? method : null;
        } catch (NoSuchMethodException notPublic) {
            return null;
        }
    }

    private static MethodHandle checkOf(Method method, int operands) {
        try {
            return MethodHandles.lookup()
                    .findStatic(IndirectCalls.class, "check", methodType(void.class, Method.class, Object[].class))
                    .bindTo(method)
                    .asCollector(Object[].class, operands);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("IndirectCalls has no check", e);
        }
    }

    private static MethodHandle checking(MethodHandle made, MethodHandle check) {
        return MethodHandles.foldArguments(made, check.asType(made.type().changeReturnType(void.class)))
                .withVarargs(made.isVarargsCollector());
    }

    private static boolean isIntercepted(Method method) {
        if (method.getDeclaringClass().getClassLoader() != null) {
            return false;
        }
        Boolean known = INTERCEPTED.get(method);
        if (known == null) {
            Interception how = interceptionOf(method);
            known = how != null && how.kind() != Interception.Kind.REPORT_RECEIVER;
            INTERCEPTED.put(method, known);
        }
        return known;
    }

    private static @Nullable Interception interceptionOf(Method method) {
        return Interception.of(
                method.getDeclaringClass().getName().replace('.', '/'),
                method.getName(),
                methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString(),
                true);
    }

    private static void check(Method method, @Nullable Object[] operands) {
        Interception how = interceptionOf(method);
        if (how == null
                || operands.length != method.getParameterCount() + (Modifier.isStatic(method.getModifiers()) ? 0 : 1)) {
            return;
        }
        switch (how.kind()) {
            case CHECK_CALL -> {
                if (operands[0] instanceof Method inner && (operands[2] == null || operands[2] instanceof Object[])) {
                    invoke(inner, operands[1], (Object[]) operands[2]);
                }
            }
            case CHECK_ARGUMENT -> {
                LocalUseCheck.beforeUnsafe(operands[1]);
                if (method.getName().contains("Object") && operands[2] instanceof Long offset) {
                    MarkedFields.storingAt(operands[1], offset, operands[operands.length - 1]);
                }
            }
            case FIELD_GET, FIELD_SET -> {
                LocalUseCheck.beforeIndirectAccess(method, operands[0], operands[1]);
                if (how.kind() == Interception.Kind.FIELD_SET && operands[0] instanceof Field field) {
                    MarkedFields.storing(operands[2], field);
                }
            }
            case FILTER_RESULT -> {
                // A handle of one of the program's own methods needs no hook.
                if (!how.hookClass().equals(Interception.INDIRECT_CALLS)) {
                    LocalUseCheck.beforeIndirectLookup(method, operands);
                }
            }
            case REPLACE -> {
                if (Job.current().nodeCount() > 1) {
                    throw LocalUseCheck.indirect(
                            method, "change only node " + Job.current().node());
                }
            }
            case REPORT_RECEIVER -> {}
        }
    }
}
