package jp.internal.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Field;
import java.util.Arrays;
import jp.internal.objects.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What the agent puts after the calls that make method and variable handles: each hook takes the result and the operands
 * of the method of its name. A method handle of a remote field is wrapped. A variable handle cannot be, so its accesses
 * {@link #link} here.
 */
public final class MethodHandleHooks {
    /** Apart, since the agent uses {@link #coordinatesOf} while it rewrites a class. */
    private static final class Parts {
        static final MethodHandle IS_DIRECT = find(RemoteField.class, "isDirect", boolean.class, Object.class);
        static final MethodHandle IS_REMOTE_STATIC =
                find(FieldAccessors.class, "isOfRemoteStatic", boolean.class, VarHandle.class);
        static final MethodHandle STORING =
                find(FieldAccessors.class, "storing", void.class, VarHandle.class, Object.class);
        static final MethodHandle ACCESS = find(
                MethodHandleHooks.class, "access", Object.class, AccessMode.class, RemoteField.class, Object[].class);
        static final MethodHandle ACCESS_THROUGH = find(
                MethodHandleHooks.class,
                "accessThrough",
                Object.class,
                AccessMode.class,
                VarHandle.class,
                Object[].class);

        private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
            try {
                return MethodHandles.lookup().findStatic(owner, name, methodType(result, parameters));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(owner.getName() + " has no " + name, e);
            }
        }
    }

    private MethodHandleHooks() {}

    /** How many arguments of a call on a {@code VarHandle} say where the variable is. Negative if the call is no access. */
    public static int coordinatesOf(String method, int arguments) {
        if (method.startsWith("compareAnd") || method.startsWith("weakCompareAnd")) {
            return arguments - 2;
        }
        if (method.startsWith("set") || method.startsWith("getAnd")) {
            return arguments - 1;
        }
        return method.startsWith("get") && !method.equals("getClass") ? arguments : -1;
    }

    /** Links an access whose first operand is the variable handle. */
    public static CallSite link(Lookup caller, String method, MethodType type) {
        AccessMode mode = AccessMode.valueFromMethodName(method);
        MethodType access = type.dropParameterTypes(0, 1);
        return new ConstantCallSite(varHandleInvoker(MethodHandles.varHandleInvoker(mode, access), mode, access));
    }

    public static MethodHandle varHandleInvoker(MethodHandle direct, AccessMode mode, MethodType access) {
        int coordinates = coordinatesOf(mode.methodName(), access.parameterCount());
        if (coordinates != 0 && coordinates != 1) {
            return direct;
        }
        MethodHandle routed = Parts.ACCESS_THROUGH
                .bindTo(mode)
                .asCollector(Object[].class, access.parameterCount())
                .asType(direct.type());
        if (coordinates == 0) {
            return MethodHandles.guardWithTest(Parts.IS_REMOTE_STATIC, routed, direct);
        }
        MethodHandle guarded = MethodHandles.guardWithTest(
                MethodHandles.dropArguments(isDirect(access), 0, VarHandle.class), direct, routed);
        int last = access.parameterCount() - 1;
        if (last == 0 || access.parameterType(last).isPrimitive()) {
            return guarded;
        }
        MethodHandle storing = MethodHandles.dropArguments(
                Parts.STORING, 1, access.parameterList().subList(0, last));
        return MethodHandles.foldArguments(guarded, storing.asType(direct.type().changeReturnType(void.class)));
    }

    public static MethodHandle varHandleExactInvoker(MethodHandle direct, AccessMode mode, MethodType access) {
        return varHandleInvoker(direct, mode, access);
    }

    private static MethodHandle isDirect(MethodType access) {
        return Parts.IS_DIRECT.asType(methodType(boolean.class, access.parameterType(0)));
    }

    static @Nullable Object accessThrough(AccessMode mode, VarHandle handle, @Nullable Object[] operands)
            throws Throwable {
        RemoteField field = FieldAccessors.fieldOf(handle);
        if (field != null && field.isRemote() && handle.isAccessModeSupported(mode)) {
            return access(mode, field, operands);
        }
        if (field == null) {
            LocalUseCheck.beforeUnknownHandle(operands[0]);
        }
        return handle.toMethodHandle(mode).invokeWithArguments(operands);
    }

    static @Nullable Object access(AccessMode mode, RemoteField field, @Nullable Object[] operands) {
        return field.isStatic
                ? field.access(mode, null, operands)
                : field.access(mode, operands[0], Arrays.copyOfRange(operands, 1, operands.length));
    }

    private static MethodHandle route(MethodHandle direct, AccessMode mode, @Nullable RemoteField field) {
        if (field == null || !field.isRemote()) {
            return direct;
        }
        MethodType type = direct.type();
        MethodHandle routed = MethodHandles.insertArguments(Parts.ACCESS, 0, mode, field)
                .asCollector(Object[].class, type.parameterCount())
                .asType(type);
        return field.isStatic ? routed : MethodHandles.guardWithTest(isDirect(type), direct, routed);
    }

    private static @Nullable RemoteField remoteField(Class<?> owner, String name) {
        return Handle.class.isAssignableFrom(owner) ? RemoteField.of(owner, name) : null;
    }

    public static MethodHandle findGetter(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        return route(made, AccessMode.GET, remoteField(owner, name));
    }

    public static MethodHandle findSetter(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        MethodHandle routed = route(made, AccessMode.SET, remoteField(owner, name));
        return type.isPrimitive() ? routed : MarkedFields.sharingFirst(routed, MarkedFields.named(owner, name));
    }

    public static MethodHandle findStaticGetter(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        return findGetter(made, lookup, owner, name, type);
    }

    public static MethodHandle findStaticSetter(
            MethodHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        return route(made, AccessMode.SET, remoteField(owner, name));
    }

    public static MethodHandle unreflectGetter(MethodHandle made, Lookup lookup, Field field) {
        return findGetter(made, lookup, field.getDeclaringClass(), field.getName(), field.getType());
    }

    public static MethodHandle unreflectSetter(MethodHandle made, Lookup lookup, Field field) {
        return MarkedFields.sharingFirst(
                route(made, AccessMode.SET, remoteField(field.getDeclaringClass(), field.getName())), field);
    }

    public static VarHandle findVarHandle(VarHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        RemoteField field = RemoteField.of(owner, name);
        LocalUseCheck.beforeVarHandle(field);
        return FieldAccessors.register(made, field);
    }

    public static VarHandle findStaticVarHandle(
            VarHandle made, Lookup lookup, Class<?> owner, String name, Class<?> type) {
        return findVarHandle(made, lookup, owner, name, type);
    }

    public static VarHandle unreflectVarHandle(VarHandle made, Lookup lookup, Field field) {
        return findVarHandle(made, lookup, field.getDeclaringClass(), field.getName(), field.getType());
    }

    public static VarHandle withInvokeBehavior(VarHandle made, VarHandle original) {
        RemoteField field = FieldAccessors.fieldOf(original);
        return field == null ? made : FieldAccessors.register(made, field);
    }

    public static VarHandle withInvokeExactBehavior(VarHandle made, VarHandle original) {
        return withInvokeBehavior(made, original);
    }

    public static MethodHandle toMethodHandle(MethodHandle made, VarHandle handle, AccessMode mode) {
        RemoteField field = handle.isAccessModeSupported(mode) ? FieldAccessors.fieldOf(handle) : null;
        MethodHandle routed = route(made, mode, field);
        return field == null || made.type().parameterCount() < 2
                ? routed
                : MarkedFields.sharingFirst(routed, field.field);
    }
}
