package karmi.transport.spi.security;

import java.security.SecureRandom;

/** Random bytes that nobody can predict. */
public final class Entropy {
    /** Its source stays open, so a server without descriptors still gets the nonce that it needs to tell a client so. */
    private static final SecureRandom RANDOM = new SecureRandom();

    private Entropy() {}

    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public static long nextLong() {
        return RANDOM.nextLong();
    }
}
