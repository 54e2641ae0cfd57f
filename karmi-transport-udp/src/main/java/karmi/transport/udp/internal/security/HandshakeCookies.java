package karmi.transport.udp.internal.security;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.LinkedHashSet;
import java.util.Set;
import karmi.transport.spi.security.Hmac;
import karmi.transport.udp.internal.protocol.DatagramFormat;

/**
 * Tells a live client's {@code OPEN} from a recording, without a clock and with bounded memory. For the listener's thread.
 *
 * <p>A client must seal a cookie that this listener made for its address and nonce. The cookie says how many links had
 * been opened then, and lapses after {@link #REMEMBERED} more. So if it has been used, its nonce is still remembered.
 */
public final class HandshakeCookies {
    static final int REMEMBERED = 1024;

    private static final int TAG = 16;

    /** The count of links, and a tag. */
    static final int COOKIE = Long.BYTES + TAG;

    private final Hmac hmac;

    /** The nonces of the latest links, oldest first. */
    private final Set<Long> used = new LinkedHashSet<>();

    private long opened;

    /** The key is this listener's alone. */
    public HandshakeCookies(byte[] key) {
        hmac = new Hmac(key);
    }

    /** Whether this {@code OPEN} has had its link, as far as is remembered. */
    public boolean isSpent(ByteBuffer open) {
        return used.contains(open.getLong(DatagramFormat.NONCE_AT));
    }

    public boolean hasCookie(ByteBuffer open, InetSocketAddress client) {
        long count = open.getLong(DatagramFormat.COOKIE_AT);
        byte[] cookie = new byte[COOKIE];
        open.get(DatagramFormat.COOKIE_AT, cookie);
        return MessageDigest.isEqual(cookie, cookieFor(client, open.getLong(DatagramFormat.NONCE_AT), count))
                && opened - count < REMEMBERED;
    }

    /** Turns an {@code OPEN} into its answer. */
    public void challenge(ByteBuffer datagram, InetSocketAddress client) {
        long nonce = datagram.getLong(DatagramFormat.NONCE_AT);
        DatagramFormat.signal(datagram, DatagramFormat.CHALLENGE, datagram.getLong(DatagramFormat.LINK_AT), 0);
        datagram.putLong(DatagramFormat.NONCE_AT, nonce)
                .put(DatagramFormat.COOKIE_AT, cookieFor(client, nonce, opened));
    }

    public void spend(ByteBuffer open) {
        used.add(open.getLong(DatagramFormat.NONCE_AT));
        opened++;
        if (used.size() > REMEMBERED) {
            used.remove(used.iterator().next());
        }
    }

    private byte[] cookieFor(InetSocketAddress client, long nonce, long count) {
        ByteBuffer numbers = ByteBuffer.allocate(Integer.BYTES + 2 * Long.BYTES)
                .putInt(client.getPort())
                .putLong(nonce)
                .putLong(count);
        byte[] tag = hmac.of(numbers.array(), client.getAddress().getAddress());
        return ByteBuffer.allocate(COOKIE).putLong(count).put(tag, 0, TAG).array();
    }
}
