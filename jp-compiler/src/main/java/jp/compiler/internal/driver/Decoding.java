package jp.compiler.internal.driver;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A file's characters. A byte-order mark overrides the given encoding, and is not part of the text.
 *
 * @param badOffset where the first bytes that the encoding does not allow stand in the text, or -1
 * @param badByte the first of those bytes
 */
record Decoding(String text, Charset charset, int badOffset, int badByte) {
    private static final String MARK = "\uFEFF";

    static Decoding of(byte[] bytes, Charset assumed) {
        for (Charset marked : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE)) {
            ByteBuffer mark = marked.encode(MARK);
            if (bytes.length >= mark.limit()
                    && ByteBuffer.wrap(bytes, 0, mark.limit()).equals(mark)) {
                return decode(ByteBuffer.wrap(bytes).position(mark.limit()), marked);
            }
        }
        return decode(ByteBuffer.wrap(bytes), assumed);
    }

    private static Decoding decode(ByteBuffer bytes, Charset charset) {
        String text = charset.decode(bytes.duplicate()).toString();
        CharBuffer good = CharBuffer.allocate(text.length());
        return charset.newDecoder().decode(bytes, good, true).isError()
                ? new Decoding(text, charset, good.position(), Byte.toUnsignedInt(bytes.get()))
                : new Decoding(text, charset, -1, 0);
    }
}
