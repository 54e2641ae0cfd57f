package jp.internal.reflect;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Knows the field of each variable handle and field updater that the program has made. So every node can have its own
 * of those in a remote class's {@code static final} variables, which could not be copied.
 */
public final class FieldAccessors {
    private record UpdaterOf(Class<?> owner, String name) implements Serializable {
        private Object readResolve() {
            return RemoteFieldUpdaters.of(RemoteField.of(owner, name));
        }
    }

    private record FieldHandleOf(Class<?> owner, String name, boolean exact) implements Serializable {
        private Object readResolve() {
            RemoteField field = RemoteField.of(owner, name);
            return register(withBehavior(field.handle(), exact), field);
        }
    }

    /** @param bigEndian the byte order of a view, or null for the elements of an array */
    private record ElementHandleOf(
            Class<?> holder, Class<?> element, @Nullable Boolean bigEndian, boolean exact) implements Serializable {
        private Object readResolve() {
            Class<?> array = element.arrayType();
            ByteOrder order = Boolean.TRUE.equals(bigEndian) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            VarHandle handle = bigEndian == null
                    ? MethodHandles.arrayElementVarHandle(array)
                    : holder == byte[].class
                            ? MethodHandles.byteArrayViewVarHandle(array, order)
                            : MethodHandles.byteBufferViewVarHandle(array, order);
            return withBehavior(handle, exact);
        }
    }

    /** The keys have no {@code equals} of their own. */
    private static final Map<Object, RemoteField> FIELDS = Collections.synchronizedMap(new WeakHashMap<>());

    /** Whether any is a remote class's static variable. */
    private static volatile boolean anyRemoteStatic;

    /** Whether any is a marked instance field. */
    private static volatile boolean anyMarked;

    private FieldAccessors() {}

    static <T> T register(T accessor, RemoteField field) {
        FIELDS.put(accessor, field);
        if (field.isStatic && field.isRemote()) {
            anyRemoteStatic = true;
        }
        if (MarkedFields.isMarked(field.field)) {
            anyMarked = true;
        }
        return accessor;
    }

    static @Nullable RemoteField fieldOf(Object accessor) {
        return FIELDS.get(accessor);
    }

    static boolean isOfRemoteStatic(VarHandle handle) {
        RemoteField field = anyRemoteStatic ? fieldOf(handle) : null;
        return field != null && field.isStatic && field.isRemote();
    }

    /** Comes before a store through a handle. */
    static void storing(VarHandle handle, @Nullable Object value) {
        RemoteField field = anyMarked && value != null && value.getClass().isArray() ? fieldOf(handle) : null;
        if (field != null) {
            MarkedFields.storing(value, field.field);
        }
    }

    /** Replaces each accessor by a value whose copy is an accessor of the same variable. */
    public static @Nullable Object[] makeCopyable(@Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof VarHandle handle) {
                values[i] = describe(handle);
            } else if (value instanceof AtomicIntegerFieldUpdater
                    || value instanceof AtomicLongFieldUpdater
                    || value instanceof AtomicReferenceFieldUpdater) {
                RemoteField field = fieldOf(value);
                values[i] = field == null ? value : new UpdaterOf(field.owner, field.name);
            }
        }
        return values;
    }

    private static Object describe(VarHandle handle) {
        RemoteField field = fieldOf(handle);
        boolean exact = handle.hasInvokeExactBehavior();
        if (field != null) {
            return new FieldHandleOf(field.owner, field.name, exact);
        }
        List<Class<?>> coordinates = handle.coordinateTypes();
        Class<?> holder = coordinates.size() == 2 ? coordinates.get(0) : void.class;
        if (holder.getComponentType() == handle.varType()) {
            return new ElementHandleOf(holder, handle.varType(), null, exact);
        }
        if (holder != byte[].class && holder != ByteBuffer.class) {
            return handle;
        }
        // Nothing else tells a view's byte order.
        byte[] bytes = new byte[Long.BYTES];
        Object target = holder == byte[].class ? bytes : ByteBuffer.wrap(bytes);
        Class<?> type = handle.varType();
        Object lowestBit = Map.<Class<?>, Object>of(
                        char.class, (char) 1, float.class, Float.MIN_VALUE, double.class, Double.MIN_VALUE)
                .getOrDefault(type, (short) 1);
        handle.withInvokeBehavior().set(target, 0, lowestBit);
        return new ElementHandleOf(holder, type, bytes[0] == 0, exact);
    }

    private static VarHandle withBehavior(VarHandle handle, boolean exact) {
        return exact ? handle.withInvokeExactBehavior() : handle;
    }
}
