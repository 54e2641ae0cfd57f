package karmi.serial.internal.wire;

import java.util.ArrayList;
import java.util.List;
import karmi.serial.internal.graph.HookToken;
import karmi.serial.internal.jdkcodec.OpaqueCodec;
import org.jspecify.annotations.Nullable;

/**
 * What one node tells another about a class, once a connection. It is enough to check the class against the receiver's
 * own, and to skip its objects.
 *
 * @param levels the program's classes in the hierarchy whose fields are sent, from the top down
 * @param constants an enum's constants, or the name of the JDK collection that a class extends
 * @param descriptor a JDK class descriptor, serialized
 */
@SuppressWarnings("ArrayRecordComponent") // Descriptions are never compared as a whole.
public record ClassDescription(String name, Form form, List<Level> levels, List<String> constants, byte[] descriptor) {
    /** How the objects are laid out. The order is on the wire. */
    public enum Form {
        /** None is sent: the class is itself the value. */
        NAME,
        /** None is sent: embedded JDK serialization needs the descriptor. */
        DESCRIPTOR,
        /** An ordinal. */
        ENUM,
        /** The primitive fields of all levels, then the others. */
        FIELDS,
        /** Like {@link #FIELDS}. */
        RECORD,
        /** Values up to the last level's end: see {@link HookToken}. */
        HOOKED,
        /** Like {@link #HOOKED}, with one level. */
        EXTERNAL,
        /** A count and that many values. */
        PARTS,
        /** Embedded JDK serialization: see {@link OpaqueCodec}. */
        OPAQUE,
        /** Like {@link #OPAQUE}. */
        THROWABLE
    }

    /** One class of a hierarchy, with its declared {@code serialVersionUID}. Primitive fields come first. */
    public record Level(String name, @Nullable Long version, List<Member> fields) {}

    public record Member(String name, String type) {}

    public static ClassDescription of(Class<?> type, Form form, List<Level> levels) {
        return new ClassDescription(type.getName(), form, levels, List.of(), new byte[0]);
    }

    /** The types of the fields of {@link Form#FIELDS} that come first. */
    public List<PrimitiveKind> primitives() {
        List<PrimitiveKind> primitives = new ArrayList<>();
        for (Level level : levels) {
            for (Member field : level.fields) {
                PrimitiveKind primitive = PrimitiveKind.named(field.type);
                if (primitive != null) {
                    primitives.add(primitive);
                }
            }
        }
        return primitives;
    }

    public int fieldCount() {
        int count = 0;
        for (Level level : levels) {
            count += level.fields.size();
        }
        return count;
    }

    @SuppressWarnings("EnumOrdinal") // The order is the wire format.
    public void write(WireOutput out) {
        out.writeString(name);
        out.writeByte(form.ordinal());
        out.writeVarint(levels.size());
        for (Level level : levels) {
            out.writeString(level.name.equals(name) ? "" : level.name);
            out.writeBoolean(level.version != null);
            if (level.version != null) {
                out.writeLong(level.version);
            }
            out.writeVarint(level.fields.size());
            for (Member field : level.fields) {
                out.writeString(field.name);
                out.writeString(field.type);
            }
        }
        out.writeVarint(constants.size());
        for (String constant : constants) {
            out.writeString(constant);
        }
        out.writeBytes(descriptor);
    }

    static ClassDescription read(WireInput in) {
        String name = in.readString();
        int form = in.readByte();
        if (form < 0 || form >= Form.values().length) {
            throw CopyFailures.corrupt("a class description is damaged");
        }
        List<Level> levels = new ArrayList<>();
        for (int i = in.readLength(1); i > 0; i--) {
            String levelName = in.readString();
            Long version = in.readBoolean() ? in.readLong() : null;
            List<Member> fields = new ArrayList<>();
            for (int j = in.readLength(1); j > 0; j--) {
                fields.add(new Member(in.readString(), in.readString()));
            }
            levels.add(new Level(levelName.isEmpty() ? name : levelName, version, fields));
        }
        List<String> constants = new ArrayList<>();
        for (int i = in.readLength(1); i > 0; i--) {
            constants.add(in.readString());
        }
        return new ClassDescription(name, Form.values()[form], levels, constants, in.readBytes());
    }
}
