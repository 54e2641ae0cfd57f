package karmi.transport.internal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Random bytes from the operating system. Starting {@link SecureRandom} takes longer than a whole first call. */
public final class Entropy {
    private Entropy() {}

    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        try (InputStream in = new FileInputStream("/dev/urandom")) {
            if (in.readNBytes(bytes, 0, count) == count) {
                return bytes;
            }
        } catch (IOException ignored) {
            // This system has no such device.
        }
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    public static long nextLong() {
        return ByteBuffer.wrap(bytes(Long.BYTES)).getLong();
    }
}
