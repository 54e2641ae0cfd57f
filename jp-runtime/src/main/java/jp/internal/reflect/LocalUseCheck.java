package jp.internal.reflect;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jp.gen.SharedMonitor;
import jp.internal.cluster.Job;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.shared.SharedArrays;
import jp.lang.RemoteError;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/** Refuses the uses of a remote object or class that cannot be sent to its node, unless it is here and stays here. */
public final class LocalUseCheck {
    private LocalUseCheck() {}

    /** Comes before a {@code synchronized} block that {@code jpc} did not compile. */
    public static void beforeLocking(@Nullable Object monitor) {
        if (monitor != null
                && monitor.getClass().isArray()
                && Job.current().memory().sharesArrays()
                && SharedArrays.monitorOf(monitor) != null) {
            throw refusal(
                    "Code that jpc did not compile cannot synchronize on a shared array", "Compile that code with jpc");
        }
        if (isRemote(monitor) || (monitor instanceof Class<?> type && type.isAnnotationPresent(SharedMonitor.class))) {
            require(
                    monitor,
                    "Code that jpc did not compile cannot synchronize on ",
                    "Compile that code with jpc, or call it");
        }
    }

    public static void beforeUnsafe(@Nullable Object target) {
        if (isRemote(target)) {
            require(target, "sun.misc.Unsafe cannot access ", "Call the code that uses it");
        }
    }

    /** Its compare-and-set would not exclude the other nodes, which have their own copies of the variable. */
    static void beforeVarHandle(RemoteField field) {
        if (MarkedFields.isMarkedStatic(field.field) && Job.current().nodeCount() > 1) {
            throw refusal(
                    "A VarHandle of the shared variable " + field + " would act only on one node",
                    "Use a RemoteCounter, or a static synchronized method");
        }
    }

    static void beforeUnknownHandle(@Nullable Object target) {
        require(target, "This VarHandle cannot access ", "Get it from findVarHandle, or use it");
    }

    /** Comes before a getter or setter of {@code Field} that is itself called by reflection. */
    public static void beforeIndirectAccess(Method call, @Nullable Object receiver, @Nullable Object target) {
        if (receiver instanceof Field field && RemoteField.isRemote(field)) {
            boolean isStatic = Modifier.isStatic(field.getModifiers());
            require(
                    isStatic ? field.getDeclaringClass() : target,
                    "Field." + call.getName() + ", called by reflection or through a method handle, cannot access ",
                    "Call it directly, or");
            if (isStatic) {
                Companions.of(field.getDeclaringClass()).initialize();
            }
        }
    }

    /** Comes before a call by reflection that makes an updater or a handle, which would then see stand-ins. */
    public static void beforeIndirectLookup(Method call, @Nullable Object[] operands) {
        for (Object operand : operands) {
            RemoteField known = operand instanceof VarHandle ? FieldAccessors.fieldOf(operand) : null;
            if (Job.current().nodeCount() > 1
                    && (operand instanceof Field field
                            ? RemoteField.isRemote(field)
                            : known != null ? known.isRemote() : isRemote(operand))) {
                throw indirect(call, "not reach the remote object's node");
            }
        }
        if (!call.getName().endsWith("Getter") && namesMarkedField(operands)) {
            throw indirect(call, "not share the arrays that it stores in a @Shared field");
        }
    }

    private static boolean namesMarkedField(@Nullable Object[] operands) {
        Class<?> owner = null;
        for (Object operand : operands) {
            RemoteField known = operand instanceof VarHandle ? FieldAccessors.fieldOf(operand) : null;
            Field field = known != null ? known.field : operand instanceof Field given ? given : null;
            if (field != null
                    ? MarkedFields.isMarked(field)
                    : owner != null && operand instanceof String name && MarkedFields.named(owner, name) != null) {
                return true;
            }
            owner = owner == null && operand instanceof Class<?> type ? type : owner;
        }
        return false;
    }

    public static RemoteError indirect(Method call, String effect) {
        return refusal(
                call.getDeclaringClass().getSimpleName() + "." + call.getName()
                        + ", called by reflection or through a method handle, would " + effect,
                "Call it directly");
    }

    private static boolean isRemote(@Nullable Object target) {
        return target instanceof Handle || (target instanceof Class<?> type && Handle.class.isAssignableFrom(type));
    }

    private static void require(@Nullable Object target, String use, String fix) {
        int here = Job.current().node();
        if (target instanceof Class<?> type && here != 0) {
            throw refusal(
                    use + "the class " + type.getSimpleName() + " from node " + here + ", since that is on node 0",
                    fix + " on node 0");
        }
        if (target instanceof Handle object) {
            boolean elsewhere = Handles.homeOf(object) != null;
            if (elsewhere
                    || (ObjectGuard.ENABLED && !(object instanceof Resident) && !ObjectGuard.isOccupied(object))) {
                String type = object.getClass().getSimpleName();
                String reason = elsewhere ? "is on node " + Handles.nodeOf(object) : "can move meanwhile";
                throw refusal(
                        use + "a remote " + type + " from node " + here + ", since that " + reason,
                        fix + " from a method of " + type + unlessStatic(object));
            }
        }
    }

    /** The rest of the advice to use an object in its own method, if it may have done so through a static member. */
    static String unlessStatic(Handle object) {
        return Job.current().node() == 0 && Handles.homeOf(object) != null
                ? ", and not through a static variable or method of a remote class, which is on node 0"
                : "";
    }

    private static RemoteError refusal(String problem, String fix) {
        RemoteError error = new RemoteError(problem + ". " + fix + ".");
        StackTraceCleaner.clean(error);
        return error;
    }
}
