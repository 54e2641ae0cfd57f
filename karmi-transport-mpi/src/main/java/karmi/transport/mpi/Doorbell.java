package karmi.transport.mpi;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import karmi.transport.internal.PortRange;
import org.jspecify.annotations.Nullable;

/**
 * What the progress thread sleeps on. MPI has no way to wait without spinning, so a rank that sends to a sleeping one
 * also sends a datagram. That is only a hint: its content is ignored, and a timer makes up for one that is lost.
 */
final class Doorbell implements Consumer<SelectionKey> {
    /** The shortest time that a selector can wait. */
    static final long MILLISECOND = 1_000_000;

    private static final int MOST_RINGS = 16;

    final InetSocketAddress address;

    private final DatagramChannel channel;
    private final Selector selector;
    private final ByteBuffer out = ByteBuffer.allocateDirect(1);
    private final ByteBuffer in = ByteBuffer.allocateDirect(1);
    private volatile @Nullable Thread sleeper;
    private volatile boolean heardAfar;
    private boolean rung;

    Doorbell(InetAddress local, PortRange ports) throws IOException {
        channel = DatagramChannel.open();
        try {
            ports.bindFirstFree(port -> channel.bind(new InetSocketAddress(local, port)));
            // An interrupt would close a blocking channel.
            channel.configureBlocking(false);
            address = new InetSocketAddress(local, ((InetSocketAddress) channel.getLocalAddress()).getPort());
            selector = Selector.open();
            channel.register(selector, SelectionKey.OP_READ);
        } catch (IOException e) {
            channel.close();
            String range = ports.isAny() ? "" : ", ports " + ports.first() + " to " + ports.last();
            throw new IOException(
                    "cannot open a UDP socket on " + local.getHostAddress() + range + ": " + e.getMessage(), e);
        }
    }

    /** Whether the address is another host's, or may be. */
    boolean isAfar(InetSocketAddress other) {
        return !other.getAddress().isLoopbackAddress() && !other.getAddress().equals(address.getAddress());
    }

    /** Whether a ring from another host has come through, so that no firewall seems to be in the way. */
    boolean hasHeardAfar() {
        return heardAfar;
    }

    synchronized void ring(InetSocketAddress other) {
        try {
            channel.send(out.clear(), other);
        } catch (IOException ignored) {
            // The other rank's timer finds the packet.
        }
    }

    /** Ends the current {@link #await}, or else the next. */
    void ringOwn() {
        selector.wakeup();
        LockSupport.unpark(sleeper);
    }

    /** A wait of less than a millisecond does not hear other ranks. */
    void await(long nanos) {
        sleeper = Thread.currentThread();
        Thread.interrupted();
        try {
            if (nanos >= MILLISECOND) {
                selector.select(this, nanos / MILLISECOND);
                return;
            }
        } catch (IOException ignored) {
            // The timer is enough.
        }
        LockSupport.parkNanos(nanos);
    }

    /** Whether another rank has rung since the sleeper last asked. */
    boolean takeRing() {
        boolean was = rung;
        rung = false;
        return was;
    }

    @Override
    public void accept(SelectionKey ready) {
        rung = true;
        try {
            for (int rings = 0; rings < MOST_RINGS; rings++) {
                if (!(channel.receive(in.clear()) instanceof InetSocketAddress from)) {
                    return;
                }
                if (isAfar(from)) {
                    heardAfar = true;
                }
            }
        } catch (IOException ignored) {
            // It has woken the thread either way.
        }
    }

    void close() {
        try (channel) {
            selector.close();
        } catch (IOException ignored) {
            // The descriptors are gone either way.
        }
    }
}
