package karmi.serial.internal.assembly;

import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.List;
import karmi.serial.internal.model.ClassTraits;
import karmi.serial.internal.model.SerialClass;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;

/** What the {@code writeReplace} methods of one graph have done so far. */
public final class ReplacementLog {
    /** For each replacement of its original's class, the first original. It travels under that one's handle. */
    public final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

    /** For each replaceable object in a field of a class that is not Serializable, the field's type. */
    private final IdentityHashMap<Object, Class<?>> fieldTypes = new IdentityHashMap<>();

    private int searched;

    /**
     * Whether the value turns into a JDK object for good, in a field of a class that never agreed to that by being
     * Serializable, and the field cannot take that object or the number could print differently.
     */
    public boolean wouldBreakHolder(Object value, Object other, IdentityTable seen) {
        if (!ClassTraits.isJdk(other.getClass())) {
            return false;
        }
        // A holder has its handle before its children do.
        for (searched = Math.min(searched, seen.count()); searched < seen.count(); searched++) {
            Object holder = seen.get(searched);
            if (holder != null && !(holder instanceof Serializable)) {
                noteFields(holder);
            }
        }
        Class<?> declared = fieldTypes.get(value);
        return declared != null && (!declared.isInstance(other) || value instanceof Number);
    }

    private void noteFields(Object holder) {
        for (SerialLevel level : LEVELS.get(holder.getClass())) {
            for (SerialField field : level.fields) {
                Object child = field.get(holder);
                if (child != null && ClassTraits.isReplaceable(child)) {
                    fieldTypes.put(child, field.type);
                }
            }
        }
    }

    private static final ClassValue<List<SerialLevel>> LEVELS = new ClassValue<>() {
        @Override
        protected List<SerialLevel> computeValue(Class<?> type) {
            return type.isHidden() ? List.of() : SerialClass.levelsOf(type);
        }
    };
}
