package karmi.serial.internal.graph;

import karmi.serial.internal.model.VersionCheck;
import karmi.serial.internal.wire.ClassDescription;
import karmi.serial.internal.wire.CopyFailures;
import karmi.serial.internal.wire.PrimitiveKind;
import karmi.serial.internal.wire.ValueTag;
import karmi.serial.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * What structures the data of a class with hooks. Each level is a run of ordinary values and tokens, closed by
 * {@link #END}. Tokens travel as values do, so such data can be gathered in a list or skipped like any other.
 */
public final class HookToken {
    public static final HookToken END = new HookToken(null, null);

    /** One value follows for each field of the level. A level without fields never has this token. */
    public static final HookToken FIELDS = new HookToken(null, null);

    /** The primitives that a hook wrote in a row, in the format of {@link java.io.DataOutput}. */
    public final byte @Nullable [] block;

    /** A value that is written anew and never referred to again. The reader sees just that value. */
    private final @Nullable Object unshared;

    private HookToken(byte @Nullable [] block, @Nullable Object unshared) {
        this.block = block;
        this.unshared = unshared;
    }

    public static void writeBlock(WireOutput out, byte[] bytes, int length) {
        out.writeByte(ValueTag.TOKEN);
        out.writeByte(TokenCodec.BLOCK_CODE);
        out.writeVarint(length);
        out.writeElements(PrimitiveKind.BYTE, bytes, length);
    }

    public static @Nullable HookToken unshared(@Nullable Object value) {
        return value == null ? null : new HookToken(null, value);
    }

    static final class TokenCodec extends Codec {
        private static final int END_CODE = 0;
        private static final int FIELDS_CODE = 1;
        private static final int BLOCK_CODE = 2;

        TokenCodec() {
            super(HookToken.class, ValueTag.OWN);
            hasIdentity = false;
        }

        @Override
        public boolean write(GraphWriter writer, Object value) {
            HookToken token = (HookToken) value;
            if (token.unshared != null) {
                return writer.writeUnshared(token.unshared);
            }
            writer.out.writeByte(ValueTag.TOKEN);
            writer.out.writeByte(token == END ? END_CODE : FIELDS_CODE);
            return true;
        }

        @Override
        public HookToken read(GraphReader reader) {
            return switch (reader.in.readByte()) {
                case END_CODE -> END;
                case FIELDS_CODE -> FIELDS;
                case BLOCK_CODE -> new HookToken(reader.in.readBytes(), null);
                default -> throw CopyFailures.corrupt("a hook's data is damaged");
            };
        }

        @Override
        public Codec bind(ClassDescription remote, VersionCheck check) {
            throw check.notCopied(remote.name());
        }
    }
}
