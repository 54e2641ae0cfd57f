package karmi.transport.spi.security;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts and authenticates single datagrams with AES-GCM, among those who share a key. For one thread at a time.
 *
 * <p>GCM must never meet one nonce twice under one key, yet the shared key can last for years and have many users. So each
 * instance draws a salt, sends under a key that it derives from that, and counts its datagrams. The trailer has GCM's tag,
 * the salt and the count.
 *
 * <p>A datagram reaches from index 0 to its buffer's limit.
 */
public final class DatagramCipher {
    private static final int TAG = 16;
    private static final int SALT = 16;
    private static final int KEY = 16;
    private static final int NONCE = 12;

    public static final int TRAILER = TAG + SALT + Long.BYTES;

    /** A key serves 2^22 datagrams. Even the largest then stay within the limit of RFC 8446, section 5.5. */
    private static final int EPOCH_SHIFT = 22;

    private final Hmac shared;
    private final int header;
    private final byte[] salt = Entropy.bytes(SALT);
    private final Direction out = new Direction(Cipher.ENCRYPT_MODE);
    private final Direction in = new Direction(Cipher.DECRYPT_MODE);
    private long sent;
    private long number;

    /** @param header how many bytes at the start of each datagram stay readable; the tag covers them too */
    public DatagramCipher(byte[] key, int header) {
        shared = new Hmac(key);
        this.header = header;
    }

    /**
     * Encrypts the datagram in place, and extends it by its trailer.
     *
     * @param context is not sent, but the receiver must give the same
     */
    public void seal(ByteBuffer datagram, long context) {
        int end = datagram.limit();
        // JDK 17 is several times slower on a direct buffer than on an array.
        byte[] bytes = new byte[end + TAG];
        datagram.get(0, bytes, 0, end);
        try {
            out.transform(salt, ++sent, context, bytes, end);
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
        datagram.limit(end + TRAILER).put(0, bytes).put(end + TAG, salt).putLong(end + TAG + SALT, sent);
    }

    /** Whether a holder of the key sealed this datagram. If so, it is decrypted and loses its trailer. */
    public boolean open(ByteBuffer datagram, long context) {
        int end = datagram.limit() - TRAILER;
        if (end < header) {
            return false;
        }
        byte[] bytes = new byte[end + TAG];
        byte[] sendersSalt = new byte[SALT];
        long count = datagram.get(0, bytes).get(end + TAG, sendersSalt).getLong(end + TAG + SALT);
        try {
            in.transform(sendersSalt, count, context, bytes, bytes.length);
        } catch (AEADBadTagException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
        datagram.limit(end).put(0, bytes, 0, end);
        number = count;
        return true;
    }

    /** Which of its sender's datagrams was opened last. The first is 1. */
    public long number() {
        return number;
    }

    private static IllegalStateException unusable(GeneralSecurityException cause) {
        return new IllegalStateException("This JVM lacks AES-GCM: " + cause.getMessage(), cause);
    }

    @SuppressWarnings("ArrayRecordComponent") // Its fields are compared one by one.
    private record SenderKey(byte[] salt, long epoch, SecretKeySpec spec) {}

    /** It keeps the latest key, which a link needs again for nearly every datagram. */
    private final class Direction {
        private final int mode;
        private final Cipher cipher;
        private SenderKey key = new SenderKey(new byte[0], 0, new SecretKeySpec(new byte[KEY], "AES"));

        Direction(int mode) {
            this.mode = mode;
            try {
                cipher = Cipher.getInstance("AES/GCM/NoPadding");
            } catch (GeneralSecurityException e) {
                throw unusable(e);
            }
        }

        void transform(byte[] sendersSalt, long count, long context, byte[] bytes, int length)
                throws GeneralSecurityException {
            long epoch = count >>> EPOCH_SHIFT;
            if (epoch != key.epoch() || !Arrays.equals(sendersSalt, key.salt())) {
                byte[] derived = shared.of(sendersSalt, bytesOf(epoch, Long.BYTES));
                key = new SenderKey(sendersSalt, epoch, new SecretKeySpec(derived, 0, KEY, "AES"));
            }
            cipher.init(mode, key.spec(), new GCMParameterSpec(TAG * Byte.SIZE, bytesOf(count, NONCE)));
            cipher.updateAAD(bytesOf(context, Long.BYTES));
            cipher.updateAAD(bytes, 0, header);
            cipher.doFinal(bytes, header, length - header, bytes, header);
        }
    }

    private static byte[] bytesOf(long value, int size) {
        return ByteBuffer.allocate(size).putLong(size - Long.BYTES, value).array();
    }
}
