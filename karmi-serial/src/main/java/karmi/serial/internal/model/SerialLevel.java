package karmi.serial.internal.model;

import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import karmi.serial.internal.wire.ClassDescription.Level;
import karmi.serial.internal.wire.ClassDescription.Member;
import org.jspecify.annotations.Nullable;

/** One class of a hierarchy: the fields and private hooks that it declares itself. */
public final class SerialLevel {
    public final Class<?> type;
    public final List<SerialField> fields = new ArrayList<>();
    final boolean hasPersistentFields;

    public @Nullable Method writeObject;

    public @Nullable Method readObject;

    public @Nullable Method readObjectNoData;

    private final @Nullable Long version;

    /** An {@code Externalizable} class sends what its two methods write, and no field. */
    SerialLevel(Class<?> type, boolean external) {
        this.type = type;
        boolean serializable = Serializable.class.isAssignableFrom(type);
        boolean hooksApply = serializable && !external && !type.isRecord();
        Field[] declared = type.getDeclaredFields();
        version = serializable && constant(declared, "serialVersionUID", 0) instanceof Number number
                ? number.longValue()
                : null;
        Object persistent = hooksApply ? constant(declared, "serialPersistentFields", Modifier.PRIVATE) : null;
        hasPersistentFields = persistent instanceof ObjectStreamField[];
        if (persistent instanceof ObjectStreamField[] named) {
            for (ObjectStreamField field : named) {
                fields.add(
                        new SerialField(field.getName(), field.getType(), find(declared, field), field.isUnshared()));
            }
        } else if (!external) {
            for (Field field : declared) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    fields.add(new SerialField(field.getName(), field.getType(), field, false));
                }
            }
        }
        Collections.sort(fields);
        if (hooksApply) {
            findHooks();
        }
    }

    private void findHooks() {
        for (Method method : type.getDeclaredMethods()) {
            int modifiers = method.getModifiers();
            if (Modifier.isPrivate(modifiers)
                    && !Modifier.isStatic(modifiers)
                    && method.getReturnType() == void.class) {
                writeObject = ifMatches(method, writeObject, "writeObject", ObjectOutputStream.class);
                readObject = ifMatches(method, readObject, "readObject", ObjectInputStream.class);
                readObjectNoData = ifMatches(method, readObjectNoData, "readObjectNoData");
            }
        }
    }

    private static @Nullable Method ifMatches(Method method, @Nullable Method found, String name, Class<?>... types) {
        if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), types)) {
            method.setAccessible(true);
            return method;
        }
        return found;
    }

    private static @Nullable Object constant(Field[] declared, String name, int extraModifiers) {
        int wanted = Modifier.STATIC | Modifier.FINAL | extraModifiers;
        for (Field field : declared) {
            if ((field.getModifiers() & wanted) == wanted && field.getName().equals(name)) {
                return new SerialField(name, field.getType(), field, false).get(field.getDeclaringClass());
            }
        }
        return null;
    }

    private static @Nullable Field find(Field[] declared, ObjectStreamField wanted) {
        for (Field field : declared) {
            if (field.getName().equals(wanted.getName())
                    && field.getType() == wanted.getType()
                    && !Modifier.isStatic(field.getModifiers())) {
                return field;
            }
        }
        return null;
    }

    public boolean hasHooks() {
        return writeObject != null || readObject != null || hasPersistentFields;
    }

    public @Nullable SerialField field(String name) {
        for (SerialField field : fields) {
            if (field.name.equals(name)) {
                return field;
            }
        }
        return null;
    }

    Level describe() {
        List<Member> members = new ArrayList<>();
        for (SerialField field : fields) {
            members.add(new Member(field.name, field.type.getTypeName()));
        }
        return new Level(type.getName(), version, members);
    }

    public static @Nullable SerialLevel named(List<SerialLevel> levels, String name) {
        for (SerialLevel level : levels) {
            if (level.type.getName().equals(name)) {
                return level;
            }
        }
        return null;
    }
}
