package jp.internal.shared.packing;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jp.internal.objects.Handle;
import jp.internal.values.CopyPolicy;
import jp.internal.values.SerializedValue;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.Copier;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value as it travels in a patch, if reading it would run code of the program's, such as a static initializer.
 * That code may make calls, and the protocol's servers must wait for nothing. So it is unpacked later, with no lock held.
 *
 * @param parts the constant's name, the record's components, or else the {@link SerializedValue}
 */
@SuppressWarnings("ArrayRecordComponent") // It is only compared by identity.
public record PackedValue(Class<?> type, @Nullable Object[] parts) {
    private static final class Inert {
        static final Copier COPIER = InertGraphs.copierFor(CopyPolicy.INSTANCE);
    }

    /** Gives the value itself if it needs no packing. */
    public static @Nullable Object pack(@Nullable Object value) {
        if (value == null || value instanceof Handle || isInert(value)) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return new PackedValue(constant.getDeclaringClass(), new Object[] {constant.name()});
        }
        if (!(value instanceof Record)) {
            return new PackedValue(value.getClass(), new Object[] {SerializedValue.of(value)});
        }
        return new PackedValue(
                value.getClass(),
                Stream.of(value.getClass().getRecordComponents())
                        .map(component -> pack(read(value, component)))
                        .toArray());
    }

    private static boolean isInert(Object value) {
        if (InertGraphs.isTrusted(value.getClass())) {
            // A set or a map calls its elements' hashCode.
            return !(value instanceof Collection<?> || value instanceof Map<?, ?>);
        }
        try {
            Inert.COPIER.copy(value);
            return true;
        } catch (CopyException e) {
            return false;
        }
    }

    /** The accessor may be the program's code. */
    private static @Nullable Object read(Object record, RecordComponent component) {
        try {
            Field field = record.getClass().getDeclaredField(component.getName());
            field.setAccessible(true);
            return field.get(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    Object unpack() throws ReflectiveOperationException {
        if (parts.length == 1 && parts[0] instanceof SerializedValue serialized) {
            return serialized.read();
        }
        if (type.isEnum()) {
            Field constant = type.getDeclaredField((String) Objects.requireNonNull(parts[0]));
            constant.setAccessible(true);
            return Objects.requireNonNull(constant.get(null), "Its initializer has not made that constant yet");
        }
        @Nullable Object[] components = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            components[i] = parts[i] instanceof PackedValue inner ? inner.unpack() : parts[i];
        }
        Constructor<?> canonical = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical.newInstance(components);
    }
}
