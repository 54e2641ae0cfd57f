package karmi.reference.spi.cache;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** A record is copied through its constructor, which may change the values again. */
public final class RecordCopyCheck {
    private static final ClassValue<RecordCopyCheck> OF_CLASS = new ClassValue<>() {
        @Override
        protected RecordCopyCheck computeValue(Class<?> type) {
            try {
                return new RecordCopyCheck(type);
            } catch (ReflectiveOperationException e) {
                throw cannotRebuild(type, e);
            }
        }
    };

    private final List<Field> fields = new ArrayList<>();
    private final Constructor<?> canonical;

    private RecordCopyCheck(Class<?> type) throws ReflectiveOperationException {
        for (RecordComponent component : type.getRecordComponents()) {
            fields.add(type.getDeclaredField(component.getName()));
        }
        fields.forEach(field -> field.setAccessible(true));
        canonical =
                type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
    }

    /** Builds the record anew, and gives the name of a field that then differs, or null. */
    public static @Nullable String fieldChangedByCopy(Object original) {
        Class<?> type = original.getClass();
        try {
            return InertGraphs.isTrusted(type) ? null : OF_CLASS.get(type).rebuild(original);
        } catch (ReflectiveOperationException e) {
            throw cannotRebuild(type, e);
        }
    }

    private @Nullable String rebuild(Object original) throws ReflectiveOperationException {
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = fields.get(i).get(original);
        }
        Object rebuilt = canonical.newInstance(values);
        for (int i = 0; i < values.length; i++) {
            if (!Objects.deepEquals(fields.get(i).get(rebuilt), values[i])) {
                return fields.get(i).getName();
            }
        }
        return null;
    }

    private static CopyException cannotRebuild(Class<?> type, Exception cause) {
        return new CopyException(
                CopyException.Kind.UNCOPYABLE, "The record " + type.getName() + " cannot be built again", cause);
    }
}
