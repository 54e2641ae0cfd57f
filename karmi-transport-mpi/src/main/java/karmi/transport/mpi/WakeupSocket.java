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
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * What the progress thread sleeps on. MPI has no way to wait without spinning, so a rank that sends to a sleeping one
 * also sends a datagram. That is only a hint, and a timer makes up for one that is lost.
 *
 * <p>A wake-up is this socket's password, which the ranks learn through MPI. No endpoint's key would do, since a JVM has one
 * such socket for all its endpoints. Any other datagram is dropped, and the sleep goes on.
 */
final class WakeupSocket implements Consumer<SelectionKey> {
    /** The shortest time that a selector can wait. */
    static final long MILLISECOND = 1_000_000;

    static final int PASSWORD = 2 * Long.BYTES;

    private static final int MOST_WAKEUPS = 16;

    /** What it takes to wake a rank. */
    static final class Target {
        final InetSocketAddress address;
        final byte[] password;

        Target(InetSocketAddress address, byte[] password) {
            this.address = address;
            this.password = password;
        }
    }

    final Target target;

    private final DatagramChannel channel;
    private final Selector selector;
    private final ByteBuffer out = ByteBuffer.allocateDirect(PASSWORD);
    private final ByteBuffer password = ByteBuffer.wrap(Entropy.bytes(PASSWORD));

    /** One byte more, so that a longer datagram shows. */
    private final ByteBuffer in = ByteBuffer.allocateDirect(PASSWORD + 1);

    private volatile @Nullable Thread sleeper;
    private volatile boolean heardOtherHost;
    private volatile boolean wokenLocally;
    private boolean woken;

    WakeupSocket(InetAddress local, PortRange ports) throws IOException {
        channel = DatagramChannel.open();
        try {
            ports.bindFirstFree(port -> channel.bind(new InetSocketAddress(local, port)));
            // An interrupt would close a blocking channel.
            channel.configureBlocking(false);
            int port = ((InetSocketAddress) channel.getLocalAddress()).getPort();
            target = new Target(new InetSocketAddress(local, port), password.array());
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
    boolean isOnOtherHost(InetSocketAddress other) {
        return !other.getAddress().isLoopbackAddress() && !other.getAddress().equals(target.address.getAddress());
    }

    /** Whether a wake-up from another host has come through, so that no firewall seems to be in the way. */
    boolean hasHeardOtherHost() {
        return heardOtherHost;
    }

    synchronized void wakeRank(Target other) {
        try {
            channel.send(out.clear().put(other.password).flip(), other.address);
        } catch (IOException ignored) {
            // The other rank's timer finds the packet.
        }
    }

    /** Ends the current {@link #await}, or else the next. */
    void wakeLocally() {
        wokenLocally = true;
        selector.wakeup();
        LockSupport.unpark(sleeper);
    }

    /** A wait of less than a millisecond does not hear other ranks. */
    void await(long nanos) {
        sleeper = Thread.currentThread();
        Thread.interrupted();
        try {
            if (nanos >= MILLISECOND) {
                listen(nanos);
                return;
            }
        } catch (IOException ignored) {
            // The timer is enough.
        }
        LockSupport.parkNanos(nanos);
    }

    /** A selection that finds a stranger's datagram may also have used up a wake-up, so that has a flag of its own. */
    private void listen(long nanos) throws IOException {
        long start = System.nanoTime();
        long left = nanos;
        while (left >= MILLISECOND && selector.select(this, left / MILLISECOND) > 0 && !woken && !wokenLocally) {
            left = nanos - (System.nanoTime() - start);
        }
        wokenLocally = false;
    }

    /** Whether another rank has sent a wake-up since the sleeper last asked. */
    boolean takeWakeup() {
        boolean was = woken;
        woken = false;
        return was;
    }

    @Override
    public void accept(SelectionKey ready) {
        try {
            for (int wakeups = 0; wakeups < MOST_WAKEUPS; wakeups++) {
                if (!(channel.receive(in.clear()) instanceof InetSocketAddress from)) {
                    return;
                }
                if (heardPassword()) {
                    woken = true;
                    if (isOnOtherHost(from)) {
                        heardOtherHost = true;
                    }
                }
            }
        } catch (IOException ignored) {
            // It may have been a wake-up.
            woken = true;
        }
    }

    /** The time taken does not tell where a guess is wrong. */
    private boolean heardPassword() {
        long difference =
                (in.getLong(0) ^ password.getLong(0)) | (in.getLong(Long.BYTES) ^ password.getLong(Long.BYTES));
        return in.position() == PASSWORD && difference == 0;
    }

    void close() {
        try (channel) {
            selector.close();
        } catch (IOException ignored) {
            // The descriptors are gone either way.
        }
    }
}
