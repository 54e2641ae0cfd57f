package karmi.serial.internal.wire;

import karmi.serial.CopyException;
import karmi.serial.CopyException.Kind;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** The only class that touches the LZ4 library, so that a run which never compresses never loads it. */
final class Lz4 {
    /** Pure Java: the other instances use Unsafe or native code, and make the JVM warn. */
    private static final LZ4Factory FACTORY = LZ4Factory.safeInstance();

    private Lz4() {}

    static int maxPackedLength(int length) {
        return FACTORY.fastCompressor().maxCompressedLength(length);
    }

    static int pack(byte[] source, int length, byte[] target, int offset) {
        return FACTORY.fastCompressor().compress(source, 0, length, target, offset);
    }

    static void unpack(byte[] source, int offset, int length, byte[] target, int at, int size) {
        try {
            if (FACTORY.safeDecompressor().decompress(source, offset, length, target, at, size) == size) {
                return;
            }
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw new CopyException(Kind.CORRUPT, "The message is corrupt: a compressed block is damaged", e);
        }
        throw CopyFailures.corrupt("a compressed block is shorter than it claims");
    }
}
