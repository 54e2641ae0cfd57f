package karmi.transport.udp;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.transport.udp.internal.protocol.DatagramFormat;

/** Opens datagram sockets, and finds out how much they can carry. */
final class UdpSockets {
    private static final int LARGEST_WINDOW = 1 << 20;

    /** What IPv6 guarantees, for an address whose interface is not known. */
    private static final int SAFE_MTU = 1280;

    private static final Map<InetAddress, Integer> MTUS = new ConcurrentHashMap<>();

    private UdpSockets() {}

    /** Opens an unbound socket of the address's family. */
    static DatagramChannel open(InetAddress address) throws IOException {
        DatagramChannel channel;
        try {
            channel = DatagramChannel.open(
                    address instanceof Inet6Address ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        } catch (UnsupportedOperationException e) {
            throw new IOException("this JVM has no IPv6 for " + address.getHostAddress(), e);
        }
        try {
            // These are limits, which the system may lower, and cost no memory until datagrams wait.
            channel.setOption(StandardSocketOptions.SO_RCVBUF, 2 * LARGEST_WINDOW);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, 2 * LARGEST_WINDOW);
            return channel;
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    /** Lets a listener and its links have one port. SO_REUSEADDR would let other users bind it too, and take a link. */
    static void sharePort(DatagramChannel channel) throws IOException {
        if (!channel.supportedOptions().contains(StandardSocketOptions.SO_REUSEPORT)) {
            throw new IOException("this system has no SO_REUSEPORT");
        }
        channel.setOption(StandardSocketOptions.SO_REUSEPORT, true);
    }

    /** The largest window whose datagrams the socket holds while nobody reads. */
    static int largestWindow(DatagramChannel channel) throws IOException {
        return Math.min(LARGEST_WINDOW, channel.getOption(StandardSocketOptions.SO_RCVBUF) / 4 * 3);
    }

    /** The largest datagram that the interface of a connected socket sends in one packet. */
    static int largestDatagram(DatagramChannel channel) throws IOException {
        InetAddress local = ((InetSocketAddress) channel.getLocalAddress()).getAddress();
        Integer mtu = MTUS.get(local);
        if (mtu == null) {
            mtu = mtu(local);
            MTUS.put(local, mtu);
        }
        int headers = (local instanceof Inet6Address ? 48 : 28) + DatagramFormat.TRAILER;
        return Math.max(DatagramFormat.SMALLEST, Math.min(mtu - headers, DatagramFormat.LARGEST));
    }

    private static int mtu(InetAddress local) throws IOException {
        NetworkInterface found = NetworkInterface.getByInetAddress(local);
        if (found == null && local.isLoopbackAddress()) {
            found = NetworkInterface.getByInetAddress(InetAddress.getLoopbackAddress());
        }
        int mtu = found == null ? 0 : found.getMTU();
        return mtu > 0 ? mtu : SAFE_MTU;
    }

    static String describe(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
