package karmi.serial.internal.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import karmi.serial.internal.graph.Codec;
import karmi.serial.internal.graph.GraphReader;
import karmi.serial.internal.graph.GraphWriter;
import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.ClassDescription.Form;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.ValueTag;
import org.jspecify.annotations.Nullable;

/** Enum constants travel as the sender's ordinal, and are matched by name once a connection. */
final class EnumCodec extends Codec {
    private final List<String> names;
    private final @Nullable Object[] constants;
    private final @Nullable VersionCheck check;

    EnumCodec(Class<?> type) {
        this(type, new ArrayList<>(), type.getEnumConstants(), null);
        for (Object constant : type.getEnumConstants()) {
            names.add(((Enum<?>) constant).name());
        }
    }

    private EnumCodec(Class<?> type, List<String> names, @Nullable Object[] constants, @Nullable VersionCheck check) {
        super(type, ValueTag.DESCRIBED);
        this.names = names;
        this.constants = constants;
        this.check = check;
        immutable = true;
        hasIdentity = false;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The description gives the receiver the names.
    public boolean write(GraphWriter writer, Object value) {
        writer.out.writeVarint(((Enum<?>) value).ordinal());
        return true;
    }

    @Override
    public @Nullable Object read(GraphReader reader) {
        int ordinal = reader.in.readVarint();
        if (ordinal < 0 || ordinal >= constants.length) {
            throw CopyFailures.corrupt(type.getName() + " has no constant " + ordinal);
        }
        Object constant = constants[ordinal];
        return constant != null
                ? constant
                : reader.assembly.fail(
                        Objects.requireNonNull(check).missingConstant(type.getName(), names.get(ordinal)));
    }

    @Override
    public ClassDescription describe() {
        return new ClassDescription(type.getName(), Form.ENUM, List.of(), names, new byte[0]);
    }

    @Override
    public Codec bind(ClassDescription remote, VersionCheck versions) {
        versions.requireForm(describe(), remote);
        if (remote.constants().equals(names)) {
            return this;
        }
        @Nullable Object[] matched = new Object[remote.constants().size()];
        for (int i = 0; i < matched.length; i++) {
            int ordinal = names.indexOf(remote.constants().get(i));
            matched[i] = ordinal < 0 ? null : constants[ordinal];
        }
        return new EnumCodec(type, remote.constants(), matched, versions);
    }
}
