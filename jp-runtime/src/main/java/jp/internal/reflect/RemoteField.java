package jp.internal.reflect;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Companion;
import jp.gen.Copies;
import jp.internal.caching.CachedReads;
import jp.internal.cluster.Job;
import jp.internal.modules.ProgramModules;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RuntimeOperation;
import jp.internal.objects.StackTraceCleaner;
import jp.internal.placement.adaptive.CallSampling;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * A field that is accessed where its object lives, or on node 0 if it is static. Only values that a call does not copy
 * can go to or come from another node, since nothing tells what the code does with any other; but see {@link FieldCopies}.
 */
final class RemoteField {
    private record Answer(@Nullable Object value, boolean isCopy) {}

    private static final class Remote {
        static final RuntimeOperation READ = RuntimeOperation.of(Remote.class, Handle.class, "read", RemoteField::serve)
                .reading();
        static final RuntimeOperation WRITE =
                RuntimeOperation.of(Remote.class, Handle.class, "write", RemoteField::serve);
        static final RuntimeOperation STATIC =
                RuntimeOperation.ofStatic(Remote.class, "static", args -> serve(null, args));
    }

    private static final ClassValue<Map<String, RemoteField>> OF_CLASS = new ClassValue<>() {
        @Override
        protected Map<String, RemoteField> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    final Class<?> owner;
    final String name;
    final boolean isStatic;

    /** Whether this is a static variable that every node keeps. */
    final boolean isReplicated;

    final Field field;
    private volatile @Nullable VarHandle handle;

    private RemoteField(Field field) {
        this.field = field;
        owner = field.getDeclaringClass();
        name = field.getName();
        isStatic = Modifier.isStatic(field.getModifiers());
        String replicaMethod = Companion.MEMBER_PREFIX + "replica$" + name;
        isReplicated = isStatic
                && Arrays.stream(owner.getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals(replicaMethod));
    }

    /** Finds a field as the JVM does. The class need not be remote. */
    static RemoteField of(Class<?> type, String name) {
        Map<String, RemoteField> known = OF_CLASS.get(type);
        RemoteField found = known.get(name);
        return found != null ? found : known.computeIfAbsent(name, unused -> new RemoteField(find(type, name)));
    }

    private static Field find(Class<?> type, String name) {
        List<Class<?>> open = new ArrayList<>(List.of(type));
        while (!open.isEmpty()) {
            Class<?> next = open.remove(0);
            for (Field field : next.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.trySetAccessible();
                    return field;
                }
            }
            Collections.addAll(open, next.getInterfaces());
            if (next.getSuperclass() != null) {
                open.add(next.getSuperclass());
            }
        }
        throw new NoSuchFieldError(type.getName() + "." + name);
    }

    /** Whether a field holds state of a remote object or class, and not a constant or the runtime's own. */
    static boolean isRemote(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (!Handle.class.isAssignableFrom(owner) || owner == Handle.class || field.isSynthetic()) {
            return false;
        }
        int modifiers = field.getModifiers();
        return !Modifier.isStatic(modifiers) || !(Modifier.isFinal(modifiers) || Companions.isBuiltIn(owner));
    }

    boolean isRemote() {
        return isRemote(field);
    }

    /** Whether the fields of this instance can be used as they are. */
    static boolean isDirect(@Nullable Object target) {
        return !(target instanceof Handle object) || (!ObjectGuard.ENABLED && Handles.homeOf(object) == null);
    }

    Class<?> type() {
        return field.getType();
    }

    VarHandle handle() {
        VarHandle known = handle;
        if (known == null) {
            try {
                known = (ProgramModules.isJdk(owner.getModule())
                                ? MethodHandles.lookup()
                                : MethodHandles.privateLookupIn(owner, MethodHandles.lookup()))
                        .unreflectVarHandle(field);
            } catch (IllegalAccessException e) {
                throw new RemoteError("Cannot access the field " + this + ": " + e.getMessage(), e);
            }
            handle = known;
        }
        return known;
    }

    @Nullable
    Object get(@Nullable Object target) {
        return access(AccessMode.GET, target);
    }

    void set(@Nullable Object target, @Nullable Object value) {
        access(AccessMode.SET, target, value);
    }

    /** A static field ignores the target. */
    @Nullable
    Object access(AccessMode mode, @Nullable Object target, @Nullable Object... values) {
        if (!Handle.class.isAssignableFrom(owner)) {
            // An isolated class loader can have its own copy of the runtime, whose objects are all here.
            return accessHere(mode, target, values);
        }
        boolean reads = values.length == 0;
        if (isStatic) {
            Companions.of(owner).initialize();
            return isReplicated || Job.current().node() == 0
                    ? accessHere(mode, null, values)
                    : send(mode, null, values);
        }
        Handle object = (Handle) owner.cast(Objects.requireNonNull(target));
        // This thread may be inside a read of a cached object, which the guard would wait for.
        int way = reads && ObjectGuard.CACHING && Handles.homeOf(object) == null
                ? CachedReads.enter(object)
                : CachedReads.OUTSIDE;
        if (CallSampling.ON && way != CachedReads.OUTSIDE) {
            CallSampling.called(object);
        }
        if (way == CachedReads.OUTSIDE && ObjectGuard.enter(object) != null) {
            return send(mode, object, values);
        }
        try {
            return accessHere(mode, object, values);
        } finally {
            if (way == CachedReads.OUTSIDE) {
                ObjectGuard.leave(object);
            } else {
                CachedReads.leave(way, object);
            }
        }
    }

    private @Nullable Object accessHere(AccessMode mode, @Nullable Object target, @Nullable Object[] values) {
        try {
            // Reflection can set a final field, and widens a number.
            if (mode == AccessMode.GET) {
                return field.get(target);
            }
            if (mode == AccessMode.SET) {
                field.set(target, values[0]);
                return null;
            }
            List<@Nullable Object> operands = new ArrayList<>(Arrays.asList(values));
            if (target != null) {
                operands.add(0, target);
            }
            return handle().toMethodHandle(mode).invokeWithArguments(operands);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable t) {
            throw new RemoteError("Cannot access the field " + this + ": " + t.getMessage(), t);
        }
    }

    private @Nullable Object send(AccessMode mode, @Nullable Handle object, @Nullable Object[] values) {
        for (Object value : values) {
            if (value != null && isCopied(value)) {
                throw refusal(object, "would get only a copy of the " + typeOf(value));
            }
        }
        Object expected = values.length == 2 && !type().isPrimitive() ? values[0] : null;
        if (expected != null
                && !(expected instanceof Handle || expected instanceof Enum || expected instanceof Class)) {
            throw refusal(object, "would be compared by == with a copy of the " + typeOf(expected));
        }
        @Nullable Object[] args = {owner, name, mode, values};
        Answer answer = object == null
                ? Remote.STATIC.askNode(Job.current(), 0, Answer.class, args)
                : (values.length == 0 ? Remote.READ : Remote.WRITE).ask(object, Answer.class, args);
        if (answer.isCopy && answer.value != null && !(values.length == 0 && FieldCopies.admit(this, answer.value))) {
            throw refusal(object, "would give only a copy of its " + typeOf(answer.value));
        }
        return answer.value;
    }

    private static Answer serve(@Nullable Handle object, RuntimeOperation.Arguments args) {
        RemoteField field = of((Class<?>) args.get(0), (String) args.get(1));
        Object value = field.accessHere((AccessMode) args.get(2), object, (Object[]) args.get(3));
        return new Answer(value, value != null && field.isCopied(value));
    }

    @SuppressWarnings("ReferenceEquality") // A value that is not copied is passed as it is.
    private boolean isCopied(Object value) {
        return Copies.argument(value, "The access to " + this + ":" + name) != value;
    }

    private static String typeOf(Object value) {
        return value.getClass().getTypeName();
    }

    private RemoteError refusal(@Nullable Handle object, String problem) {
        RemoteError error = new RemoteError("The field " + this + " is on node "
                + (object == null ? 0 : Handles.nodeOf(object)) + ", and " + problem + ". Code on node "
                + Job.current().node()
                + " uses it by reflection, through an updater or a handle, or in a class that jpc"
                + " did not compile. Call that code from a method of " + owner.getSimpleName()
                + (object == null ? " that runs on node 0." : LocalUseCheck.unlessStatic(object) + "."));
        StackTraceCleaner.clean(error);
        return error;
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + "." + name;
    }
}
