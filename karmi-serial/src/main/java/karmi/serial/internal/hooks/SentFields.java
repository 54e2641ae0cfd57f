package karmi.serial.internal.hooks;

import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.Objects;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.model.SerialLevel;
import karmi.serial.internal.wire.ClassDescription.Member;
import karmi.serial.internal.wire.PrimitiveKind;
import org.jspecify.annotations.Nullable;

/** What {@code readFields} gives a hook. */
final class SentFields extends ObjectInputStream.GetField {
    private final SerialLevel level;
    private final List<Member> sent;
    private final @Nullable Object[] values;

    SentFields(SerialLevel level, List<Member> sent, @Nullable Object[] values) {
        this.level = level;
        this.sent = sent;
        this.values = values;
    }

    @Override
    public ObjectStreamClass getObjectStreamClass() {
        return ObjectStreamClass.lookup(level.type);
    }

    @Override
    public boolean defaulted(String name) {
        for (Member field : sent) {
            if (field.name().equals(name)) {
                return false;
            }
        }
        if (level.field(name) == null) {
            throw new IllegalArgumentException("no such field " + name);
        }
        return true;
    }

    /** The place of a field among the sent ones, or -1 if only this node has it. */
    private int indexOf(String name, @Nullable PrimitiveKind type) {
        for (int i = 0; i < values.length; i++) {
            if (sent.get(i).name().equals(name)
                    && PrimitiveKind.named(sent.get(i).type()) == type) {
                return i;
            }
        }
        SerialField local = level.field(name);
        if (local == null || local.primitive != type) {
            throw new IllegalArgumentException("no such field " + name + " of that type");
        }
        return -1;
    }

    private Object primitive(String name, PrimitiveKind type, Object fallback) {
        int index = indexOf(name, type);
        return index < 0 ? fallback : Objects.requireNonNull(values[index]);
    }

    @Override
    public boolean get(String name, boolean fallback) {
        return (Boolean) primitive(name, PrimitiveKind.BOOLEAN, fallback);
    }

    @Override
    public byte get(String name, byte fallback) {
        return (Byte) primitive(name, PrimitiveKind.BYTE, fallback);
    }

    @Override
    public short get(String name, short fallback) {
        return (Short) primitive(name, PrimitiveKind.SHORT, fallback);
    }

    @Override
    public char get(String name, char fallback) {
        return (Character) primitive(name, PrimitiveKind.CHAR, fallback);
    }

    @Override
    public int get(String name, int fallback) {
        return (Integer) primitive(name, PrimitiveKind.INT, fallback);
    }

    @Override
    public long get(String name, long fallback) {
        return (Long) primitive(name, PrimitiveKind.LONG, fallback);
    }

    @Override
    public float get(String name, float fallback) {
        return (Float) primitive(name, PrimitiveKind.FLOAT, fallback);
    }

    @Override
    public double get(String name, double fallback) {
        return (Double) primitive(name, PrimitiveKind.DOUBLE, fallback);
    }

    @Override
    public @Nullable Object get(String name, @Nullable Object fallback) {
        int index = indexOf(name, null);
        return index < 0 ? fallback : values[index];
    }
}
