package karmi.serial.internal.jdkcodec;

import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import karmi.serial.internal.assembly.PartialObject;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import org.jspecify.annotations.Nullable;

/**
 * The reference fields that the program's subclass adds to a JDK class. If no hook looks at them, the JDK can build the
 * object before their values exist, which lets such objects form cycles at any depth.
 */
final class SubclassFields {
    static final SubclassFields NONE = new SubclassFields(List.of());

    /** In the order in which the JDK writes them, after all of its own state. */
    private final List<SerialField> fields;

    private SubclassFields(List<SerialField> fields) {
        this.fields = fields;
    }

    static SubclassFields of(Class<?> type, List<SerialLevel> levels) {
        List<SerialField> fields = new ArrayList<>();
        for (SerialLevel level : levels) {
            if (level.hasHooks()) {
                return NONE;
            }
            for (SerialField field : level.fields) {
                if (field.primitive == null) {
                    fields.add(field);
                }
            }
        }
        return fields.isEmpty() || !OpaqueCodec.travelsAsItself(type) ? NONE : new SubclassFields(fields);
    }

    /** Adds the values that get a slot. Once named to {@link JdkSerialImage#of}, each has a slot for every reference to it. */
    void addValues(Object holder, List<Object> named) {
        for (SerialField field : fields) {
            Object value = slotValue(field, holder);
            if (value != null) {
                named.add(value);
            }
        }
    }

    private static @Nullable Object slotValue(SerialField field, Object holder) {
        Object value = field.get(holder);
        return value == holder || value instanceof Class<?> || value instanceof ObjectStreamClass ? null : value;
    }

    /** For each field, the index of its slot among the parts, or 0. */
    int @Nullable [] locate(Object holder, List<@Nullable Object> slots) {
        if (fields.isEmpty()) {
            return null;
        }
        int[] places = new int[fields.size()];
        int left = slots.size();
        for (int i = places.length - 1; i >= 0; i--) {
            Object value = slotValue(fields.get(i), holder);
            if (value != null) {
                if (left == 0 || slots.get(left - 1) != value) {
                    return null;
                }
                places[i] = left--;
            }
        }
        return places;
    }

    /** For each part, the field that it is the value of, if any. The last part is what {@link #locate} gave. */
    @Nullable
    SerialField[] byPart(PartialObject partial) {
        int last = partial.parts.length - 1;
        @Nullable SerialField[] byPart = new SerialField[last + 1];
        if (partial.parts[last] instanceof int[] places && places.length == fields.size()) {
            for (int i = 0; i < places.length; i++) {
                if (places[i] > 0 && places[i] < last) {
                    byPart[places[i]] = fields.get(i);
                }
            }
        }
        return byPart;
    }
}
