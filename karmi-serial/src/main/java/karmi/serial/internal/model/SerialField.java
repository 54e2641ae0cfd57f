package karmi.serial.internal.model;

import java.lang.reflect.Field;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.spi.FieldWrites;
import org.jspecify.annotations.Nullable;

/** A field that is sent. One that only {@code serialPersistentFields} names has no storage. */
public final class SerialField implements Comparable<SerialField> {
    public final String name;
    public final Class<?> type;
    public final @Nullable PrimitiveKind primitive;
    public final @Nullable Field storage;
    public final boolean unshared;

    public SerialField(String name, Class<?> type, @Nullable Field storage, boolean unshared) {
        this.name = name;
        this.type = type;
        this.primitive = type.isPrimitive() ? PrimitiveKind.named(type.getName()) : null;
        this.storage = storage;
        this.unshared = unshared;
        if (storage != null) {
            storage.setAccessible(true);
        }
    }

    public @Nullable Object zero() {
        return primitive == null ? null : primitive.zero;
    }

    public @Nullable Object get(Object holder) {
        try {
            return storage == null ? zero() : storage.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public void set(Object holder, @Nullable Object value) {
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

    /** The JDK's order, which hooks can observe: primitives first, then by name. */
    @Override
    public int compareTo(SerialField other) {
        int kinds = Boolean.compare(primitive == null, other.primitive == null);
        return kinds != 0 ? kinds : name.compareTo(other.name);
    }
}
