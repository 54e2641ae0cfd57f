package karmi.reference.internal.multicast;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.DatagramCipher;
import karmi.transport.spi.security.Handshake;
import org.jspecify.annotations.Nullable;

/** What the holders of one secret agree on without a message: where they meet, and how they know each other's datagrams. */
public final class MulticastGroup {
    /** Below the ports that Linux hands out by itself. */
    private static final PortRange USUAL_PORTS = new PortRange(20_000, 31_999);

    static final int LARGEST_SEALED = InvalidationDatagram.LARGEST + DatagramCipher.TRAILER;

    private final byte[] place;

    /** Guarded by this. */
    private final DatagramCipher cipher;

    public MulticastGroup(byte[] secret) {
        Handshake keys = new Handshake(secret);
        cipher = new DatagramCipher(keys.keyFor("multicast datagrams"), 0);
        place = keys.keyFor("multicast group");
    }

    /** In 239.192.0.0/14 (RFC 2365) or ff18::/16 (RFC 4291), whose scope is one organization. */
    InetSocketAddress addressFor(InetAddress local, PortRange allowed) throws UnknownHostException {
        byte[] address;
        if (local instanceof Inet6Address) {
            address = Arrays.copyOf(place, 16);
            Arrays.fill(address, 0, 12, (byte) 0);
            address[0] = (byte) 0xff;
            address[1] = 0x18;
            // RFC 3307 leaves the upper half of the group numbers to hosts.
            address[12] |= (byte) 0x80;
        } else {
            address = new byte[] {(byte) 239, (byte) (192 | (place[0] & 3)), place[1], place[2]};
        }
        PortRange ports = allowed.isAny() ? USUAL_PORTS : allowed;
        int offset = Math.floorMod(ByteBuffer.wrap(place).getInt(16), ports.last() - ports.first() + 1);
        return new InetSocketAddress(InetAddress.getByAddress(address), ports.first() + offset);
    }

    public synchronized ByteBuffer seal(InvalidationDatagram datagram) {
        byte[] body = datagram.encode();
        ByteBuffer sealed = ByteBuffer.allocate(body.length + DatagramCipher.TRAILER)
                .put(body)
                .flip();
        cipher.seal(sealed, 0);
        return sealed;
    }

    /** Returns null unless a holder of the secret sealed these bytes. */
    public synchronized @Nullable InvalidationDatagram open(ByteBuffer sealed) {
        if (!cipher.open(sealed, 0)) {
            return null;
        }
        byte[] body = new byte[sealed.remaining()];
        sealed.get(body);
        return InvalidationDatagram.decode(body);
    }
}
