package jp.internal.objects;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jp.lang.RemoteError;
import karmi.serial.spi.FieldWrites;
import org.jspecify.annotations.Nullable;

/** The fields that a move takes along: all of a remote object's own, the transient and final ones too. */
public final class ObjectFields {
    private static final ClassValue<ObjectFields> OF_CLASS = new ClassValue<>() {
        @Override
        protected ObjectFields computeValue(Class<?> type) {
            return new ObjectFields(type);
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final @Nullable Object[] zeros;

    /** The names of the fields, in the order of their values, with commas between. */
    public final String names;

    private ObjectFields(Class<?> type) {
        this.type = type;
        for (Class<?> level = type; level != Handle.class; level = Objects.requireNonNull(level.getSuperclass())) {
            Stream.of(level.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .sorted(Comparator.comparing(Field::getName))
                    .forEach(fields::add);
        }
        fields.forEach(field -> field.setAccessible(true));
        names = fields.stream().map(Field::getName).collect(Collectors.joining(","));
        zeros = fields.stream()
                .map(field -> Array.get(Array.newInstance(field.getType(), 1), 0))
                .toArray();
    }

    public static ObjectFields of(Handle object) {
        return OF_CLASS.get(object.getClass());
    }

    public @Nullable Object[] read(Handle object) {
        @Nullable Object[] values = new Object[fields.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = fields.get(i).get(object);
            }
        } catch (IllegalAccessException e) {
            throw new RemoteError("Cannot read the fields of a " + type.getName(), e);
        }
        return values;
    }

    /** Takes the {@link #names} and the values of another node. */
    public void write(Handle object, String theirNames, @Nullable Object[] values) {
        if (!names.equals(theirNames)) {
            throw new RemoteError("The class " + type.getName() + " has the fields " + names + " on node "
                    + Handles.jobOf(object).node() + ", not " + theirNames
                    + ". All nodes must run the same class files.");
        }
        try {
            for (int i = 0; i < values.length; i++) {
                FieldWrites.set(fields.get(i), object, values[i]);
            }
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw new RemoteError("Cannot set the fields of a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    /** A stand-in must not keep what the object referred to. */
    public void clear(Handle object) {
        write(object, names, zeros);
    }
}
