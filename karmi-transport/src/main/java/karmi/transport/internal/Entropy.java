package karmi.transport.internal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** Random bytes from the operating system. Starting {@link SecureRandom} takes longer than a whole first call. */
public final class Entropy {
    /** It stays open, since a server without descriptors still needs a nonce to tell a client so. */
    private static final @Nullable InputStream DEVICE = open();

    private Entropy() {}

    private static @Nullable InputStream open() {
        try {
            return new FileInputStream("/dev/urandom");
        } catch (IOException noSuchDevice) {
            return null;
        }
    }

    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        try {
            if (DEVICE != null && DEVICE.readNBytes(bytes, 0, count) == count) {
                return bytes;
            }
        } catch (IOException ignored) {
            // The JDK has other sources.
        }
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    public static long nextLong() {
        return ByteBuffer.wrap(bytes(Long.BYTES)).getLong();
    }
}
