package karmi.serial.internal;

import org.jspecify.annotations.Nullable;

/**
 * What structures the data of a class with hooks. Each level is a run of ordinary values and tokens, closed by
 * {@link #END}. Tokens travel as values do, so such data can be gathered in a list or skipped like any other.
 */
final class Token {
    static final Token END = new Token(null, null);

    /** One value follows for each field of the level. A level without fields never has this token. */
    static final Token FIELDS = new Token(null, null);

    /** The primitives that a hook wrote in a row, in the format of {@link java.io.DataOutput}. */
    final byte @Nullable [] block;

    /** A value that is written anew and never referred to again. The reader sees just that value. */
    private final @Nullable Object unshared;

    private Token(byte @Nullable [] block, @Nullable Object unshared) {
        this.block = block;
        this.unshared = unshared;
    }

    static void writeBlock(WireOutput out, byte[] bytes, int length) {
        out.writeByte(Tag.TOKEN);
        out.writeByte(TokenCodec.BLOCK_CODE);
        out.writeVarint(length);
        out.writeElements(Primitive.BYTE, bytes, length);
    }

    static @Nullable Token unshared(@Nullable Object value) {
        return value == null ? null : new Token(null, value);
    }

    static final class TokenCodec extends Codec {
        private static final int END_CODE = 0;
        private static final int FIELDS_CODE = 1;
        private static final int BLOCK_CODE = 2;

        TokenCodec() {
            super(Token.class, Tag.OWN);
            hasIdentity = false;
        }

        @Override
        boolean write(GraphWriter writer, Object value) {
            Token token = (Token) value;
            if (token.unshared != null) {
                return writer.writeUnshared(token.unshared);
            }
            writer.out.writeByte(Tag.TOKEN);
            writer.out.writeByte(token == END ? END_CODE : FIELDS_CODE);
            return true;
        }

        @Override
        Token read(GraphReader reader) {
            return switch (reader.in.readByte()) {
                case END_CODE -> END;
                case FIELDS_CODE -> FIELDS;
                case BLOCK_CODE -> new Token(reader.in.readBytes(), null);
                default -> throw Failures.corrupt("a hook's data is damaged");
            };
        }

        @Override
        Codec bind(ClassDescription remote, VersionCheck check) {
            throw check.notCopied(remote.name());
        }
    }
}
