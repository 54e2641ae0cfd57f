package karmi.serial.internal;

import java.lang.reflect.Field;
import karmi.serial.internal.jdk.FieldWrites;
import org.jspecify.annotations.Nullable;

/** A field that is sent. One that only {@code serialPersistentFields} names has no storage. */
final class SerialField implements Comparable<SerialField> {
    final String name;
    final Class<?> type;
    final @Nullable Primitive primitive;
    final @Nullable Field storage;
    final boolean unshared;

    SerialField(String name, Class<?> type, @Nullable Field storage, boolean unshared) {
        this.name = name;
        this.type = type;
        this.primitive = type.isPrimitive() ? Primitive.named(type.getName()) : null;
        this.storage = storage;
        this.unshared = unshared;
        if (storage != null) {
            storage.setAccessible(true);
        }
    }

    @Nullable
    Object zero() {
        return primitive == null ? null : primitive.zero;
    }

    @Nullable
    Object get(Object holder) {
        try {
            return storage == null ? zero() : storage.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    void set(Object holder, @Nullable Object value) {
        try {
            if (storage != null) {
                FieldWrites.set(storage, holder, value);
            }
        } catch (IllegalArgumentException e) {
            throw (ClassCastException) new ClassCastException(e.getMessage()).initCause(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sets the field now, or once a pending value exists. */
    void setWhenBuilt(Assembly assembly, Object holder, @Nullable Object value) {
        Object current = Assembly.current(value);
        if (current instanceof Marker.Pending pending) {
            assembly.defer().awaitField(pending, holder, this);
        } else {
            set(holder, current);
        }
    }

    /** The JDK's order, which hooks can observe: primitives first, then by name. */
    @Override
    public int compareTo(SerialField other) {
        int kinds = Boolean.compare(primitive == null, other.primitive == null);
        return kinds != 0 ? kinds : name.compareTo(other.name);
    }
}
