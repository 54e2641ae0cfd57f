package karmi.serial.internal.jdk;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import karmi.serial.spi.FieldWrites;
import karmi.serial.spi.JdkAccess;
import org.jspecify.annotations.Nullable;

/**
 * An object as all its fields, transient ones too. The first part is null, or else the name of the JDK's constant that
 * the object is, and then the only part.
 */
public final class FieldForm implements ValueForm {
    private final Class<?> type;
    private final boolean jdk;

    // Found at first use, since most forms of the program's classes are never used.
    private volatile @Nullable Layout layout;

    private record Layout(List<Field> fields, Constructor<?> constructor, Map<String, Object> constants) {}

    private FieldForm(Class<?> type, boolean jdk) {
        this.type = type;
        this.jdk = jdk;
    }

    static FieldForm ofJdk(Class<?> type) {
        return new FieldForm(type, true);
    }

    /** Leaves out the fields of the JDK's superclasses. */
    public static FieldForm ofProgram(Class<?> type) {
        return new FieldForm(type, false);
    }

    private Layout layout() {
        Layout known = layout;
        if (known == null) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type;
                    level != null && (jdk || level.getClassLoader() != null);
                    level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        fields.add(JdkAccess.open(field));
                    }
                }
            }
            Constructor<?> constructor = isFilled()
                    ? SerialReflection.borrowedConstructor(type, Object.class)
                    : SerialReflection.borrowedConstructor(
                            type, type, fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            known = new Layout(fields, constructor, jdk ? constants() : Map.of());
            layout = known;
        }
        return known;
    }

    /** The JDK compares some of them by identity, such as a byte order or a query for a time zone. */
    private Map<String, Object> constants() {
        Map<String, Object> constants = new HashMap<>();
        for (Class<?> holder : List.of(type, type.getNestHost())) {
            for (Field field : holder.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers())) {
                    Object value = get(JdkAccess.open(field), null);
                    if (type.isInstance(value)) {
                        constants.put(field.getName(), value);
                    }
                }
            }
        }
        return constants;
    }

    @Override
    public Class<?> type() {
        return type;
    }

    @Override
    public List<Field> fields() {
        return layout().fields;
    }

    /** Whether {@link #create} needs only the first part and {@link #fill} does the rest, which allows cycles. */
    public boolean isFilled() {
        return !type.isRecord();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    public @Nullable Object[] split(Object value) {
        for (Map.Entry<String, Object> constant : layout().constants.entrySet()) {
            if (constant.getValue() == value) {
                return new Object[] {constant.getKey()};
            }
        }
        List<Field> fields = fields();
        @Nullable Object[] parts = new Object[1 + fields.size()];
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            // A formatter that has parsed a zone's name keeps soft references to its tables.
            boolean cache = jdk && field.getName().startsWith("cached") && field.getType() == Map.class;
            parts[i + 1] = cache ? new HashMap<>() : get(field, value);
        }
        return parts;
    }

    @Override
    public Object create(@Nullable Object[] parts) throws ReflectiveOperationException {
        if (parts[0] instanceof String name) {
            Object constant = layout().constants.get(name);
            if (constant == null) {
                throw new NoSuchFieldException(name);
            }
            return constant;
        }
        return layout().constructor.newInstance(Arrays.copyOfRange(parts, 1, isFilled() ? 1 : parts.length));
    }

    public void fill(Object shell, @Nullable Object[] parts) {
        List<Field> fields = parts[0] instanceof String ? List.of() : fields();
        try {
            for (int i = 0; i < fields.size(); i++) {
                FieldWrites.set(fields.get(i), shell, parts[i + 1]);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object get(Field field, @Nullable Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
