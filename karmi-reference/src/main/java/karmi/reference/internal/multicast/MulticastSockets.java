package karmi.reference.internal.multicast;

import java.io.Closeable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import karmi.transport.spi.host.PortRange;
import org.jspecify.annotations.Nullable;

/**
 * A member's two sockets. One hears the group, on a port that all members of a host share. The other sends everything, so that
 * answers come to this member alone. Neither blocks, since an interrupt would close one that does.
 */
public final class MulticastSockets {
    private final InetSocketAddress group;
    private final DatagramChannel own;
    private final Selector selector;
    private final List<Closeable> parts;

    /** One byte more than the largest datagram, so that a longer one is not cut to a valid one. */
    private final ByteBuffer arrival = ByteBuffer.allocateDirect(MulticastGroup.LARGEST_SEALED + 1);

    private MulticastSockets(InetSocketAddress group, DatagramChannel own, Selector selector, List<Closeable> parts) {
        this.group = group;
        this.own = own;
        this.selector = selector;
        this.parts = parts;
    }

    /** Joins at the first of this host's addresses where that works. Returns null if there is none. */
    public static @Nullable MulticastSockets join(MulticastGroup group, List<InetAddress> locals, PortRange ports) {
        for (InetAddress local : locals) {
            List<Closeable> parts = new ArrayList<>();
            MulticastSockets joined = null;
            try {
                NetworkInterface device = local.isLoopbackAddress() ? null : NetworkInterface.getByInetAddress(local);
                if (device != null && !device.isLoopback() && device.supportsMulticast()) {
                    joined = open(group.addressFor(local, ports), local, device, ports, parts);
                    return joined;
                }
            } catch (IOException | UnsupportedOperationException ignored) {
                // A port is taken, or this JVM or system lacks something. Calls do the work.
            } finally {
                if (joined == null) {
                    closeAll(parts);
                }
            }
        }
        return null;
    }

    private static MulticastSockets open(
            InetSocketAddress group, InetAddress local, NetworkInterface device, PortRange ports, List<Closeable> parts)
            throws IOException {
        ProtocolFamily family =
                local instanceof Inet6Address ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        Selector selector = Selector.open();
        parts.add(selector);

        DatagramChannel shared = DatagramChannel.open(family);
        parts.add(shared);
        // Bound to the group's address, it takes no port from a unicast socket, and hears no other group.
        shared.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(group);
        shared.join(group.getAddress(), device);
        shared.configureBlocking(false).register(selector, SelectionKey.OP_READ);

        DatagramChannel own = DatagramChannel.open(family);
        parts.add(own);
        own.setOption(StandardSocketOptions.IP_MULTICAST_IF, device)
                .setOption(StandardSocketOptions.IP_MULTICAST_TTL, 1)
                .setOption(StandardSocketOptions.IP_MULTICAST_LOOP, true);
        ports.bindFirstFree(port -> own.bind(new InetSocketAddress(local, port)));
        own.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        return new MulticastSockets(group, own, selector, parts);
    }

    /** Returns false if the datagram has not left, for lack of a route or of room. */
    public boolean multicast(ByteBuffer datagram) {
        return send(datagram, group);
    }

    public boolean send(ByteBuffer datagram, SocketAddress to) {
        try {
            return own.send(datagram, to) > 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Waits for datagrams or a {@link #wake}. For one thread, and the bytes last only while the consumer runs. */
    public void receive(BiConsumer<ByteBuffer, SocketAddress> consumer) throws IOException {
        selector.selectedKeys().clear();
        selector.select();
        for (SelectionKey ready : selector.selectedKeys()) {
            SocketAddress sender = ((DatagramChannel) ready.channel()).receive(arrival.clear());
            if (sender != null) {
                consumer.accept(arrival.flip(), sender);
            }
        }
    }

    public void wake() {
        selector.wakeup();
    }

    public void close() {
        closeAll(parts);
    }

    private static void closeAll(List<Closeable> parts) {
        for (Closeable part : parts) {
            try {
                part.close();
            } catch (IOException ignored) {
                // Nothing that was sent depends on it.
            }
        }
    }
}
