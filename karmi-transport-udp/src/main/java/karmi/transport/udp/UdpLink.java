package karmi.transport.udp;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Map;
import java.util.Set;
import karmi.transport.Link;
import karmi.transport.Waiter;
import karmi.transport.udp.internal.protocol.ReliableStream;
import karmi.transport.udp.internal.protocol.StreamState;
import karmi.transport.udp.internal.security.DatagramAuthenticator;
import org.jspecify.annotations.Nullable;

/**
 * A protocol with a socket of its own. The thread that uses the link drives both. While bytes move, the timer only
 * looks at a flag, and takes over when a whole tick has passed without any.
 */
final class UdpLink implements Link {
    /** What {@link #visit} returns when the socket is closed. */
    static final long RELEASED = -1;

    /** For so long after bytes have moved, the timer leaves the socket to a thread that said it would sleep on it. */
    private static final long TRUST_NANOS = 30_000_000;

    private final DatagramChannel channel;
    private final InetSocketAddress peer;
    private final ReliableStream protocol;
    private final DatagramPump pump;

    /** The peers and numbers of the listener's links, if this is one. */
    private final @Nullable Map<InetSocketAddress, Long> siblings;

    // Guarded by this.
    private @Nullable LinkTimer timer;
    private @Nullable Waiter reader;
    private @Nullable Waiter writer;
    private boolean established;

    /** Whether the timer comes every tick. If so, only it writes {@link #due}. Guarded by this. */
    private boolean ticking = true;

    private volatile boolean used = true;
    private volatile long due;
    private volatile boolean released;

    // These belong to the timer's thread.
    private @Nullable SelectionKey key;
    private long lastUsed;

    UdpLink(
            DatagramChannel channel,
            InetSocketAddress peer,
            ReliableStream protocol,
            DatagramAuthenticator authenticator,
            @Nullable FaultInjector faults,
            @Nullable Map<InetSocketAddress, Long> siblings) {
        this.channel = channel;
        this.peer = peer;
        this.protocol = protocol;
        this.pump = new DatagramPump(channel, protocol, authenticator, faults);
        this.siblings = siblings;
        this.established = protocol.state() == StreamState.OPEN;
    }

    /** Sends the first datagram. If it throws, the link is closed. */
    synchronized void start() throws IOException {
        try {
            if (siblings != null) {
                siblings.put(peer, protocol.link());
            }
            timer = LinkTimer.adopt(this);
            pump.flush(LinkTimer.now());
            settle(true);
        } catch (IOException | RuntimeException | Error e) {
            abandon();
            throw e;
        }
    }

    /** Whether the server has answered. If not, the waiter's next sleep ends when it may have. */
    synchronized boolean finishConnect(Waiter waiter) throws IOException {
        reader = null;
        pump.exchange(null);
        settle(false);
        if (protocol.state() == StreamState.GONE) {
            throw new ConnectException("nothing listens on UDP port " + UdpSockets.describe(peer));
        }
        if (protocol.state() != StreamState.OPENING) {
            established = true;
            return true;
        }
        watchRead(waiter);
        return false;
    }

    /** Ends the attempt, unless a listener has answered and so may have opened the link. Returns whether it did. */
    synchronized boolean abandonIfUnanswered() {
        if (pump.wasChallenged()) {
            return false;
        }
        abandon();
        return true;
    }

    synchronized @Nullable IOException lastError() {
        return pump.lastError();
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        checkOpen();
        reader = null;
        int start = into.position();
        protocol.read(into);
        if (into.hasRemaining()) {
            pump.exchange(into);
        } else {
            pump.flush(LinkTimer.now());
        }
        protocol.read(into);
        int count = into.position() - start;
        settle(count > 0);
        if (count > 0 || protocol.hasBytes() || !protocol.isOver()) {
            return count;
        }
        if (protocol.state() == StreamState.GONE) {
            throw lost();
        }
        return -1;
    }

    @Override
    public synchronized int write(ByteBuffer from) throws IOException {
        checkOpen();
        writer = null;
        long now = LinkTimer.now();
        if (pump.isStale(now) || !protocol.hasRoom()) {
            pump.exchange(null);
        }
        if (!protocol.peerReads()) {
            settle(false);
            throw lost();
        }
        int count = protocol.write(from);
        pump.flush(now);
        settle(count > 0);
        return count;
    }

    private void checkOpen() throws ClosedChannelException {
        if (protocol.isClosed()) {
            throw new ClosedChannelException();
        }
    }

    private IOException lost() {
        return new SocketException(
                protocol.state() == StreamState.GONE
                        ? "the connection was closed: its other end, " + UdpSockets.describe(peer) + ", is gone"
                        : "the connection was closed");
    }

    @Override
    public synchronized void watchRead(Waiter waiter) throws IOException {
        if (canRead()) {
            waiter.wake();
        } else {
            reader = waiter;
            waiter.watch(channel, SelectionKey.OP_READ);
        }
    }

    @Override
    public synchronized void watchWrite(Waiter waiter) throws IOException {
        if (canWrite()) {
            waiter.wake();
        } else {
            // Room comes with an acknowledgement.
            writer = waiter;
            waiter.watch(channel, SelectionKey.OP_READ);
        }
    }

    private boolean canRead() {
        return protocol.hasBytes() || protocol.isOver() || protocol.isClosed();
    }

    private boolean canWrite() {
        return protocol.hasRoom() || !protocol.peerReads() || protocol.isClosed();
    }

    @Override
    public InetAddress remoteAddress() {
        return peer.getAddress();
    }

    @Override
    public void close() {
        synchronized (this) {
            if (protocol.isClosed()) {
                return;
            }
            protocol.close();
            // Whatever happens to this thread, the timer finishes the job.
            settleWith(true);
            pump.flush(LinkTimer.now());
            settle(false);
        }
        ExitFlush.afterClosing(this);
    }

    /** Ends every call that a user makes. */
    private void settle(boolean moved) {
        if (protocol.isOver()) {
            release();
        }
        settleWith(moved);
    }

    private void settleWith(boolean moved) {
        if (reader != null || writer != null) {
            wake(canRead(), canWrite());
        }
        if (moved || (!ticking && protocol.deadline() < due)) {
            if (!used) {
                used = true;
            }
            if (!ticking && timer != null) {
                due = 0;
                timer.comeSoon();
                ticking = true;
            }
        }
    }

    private void wake(boolean wakeReader, boolean wakeWriter) {
        if (wakeReader && reader != null) {
            reader.wake();
            reader = null;
        }
        if (wakeWriter && writer != null) {
            writer.wake();
            writer = null;
        }
    }

    private void release() {
        if (released) {
            return;
        }
        try {
            channel.close();
        } catch (IOException ignored) {
            // The socket is unusable either way.
        }
        if (siblings != null) {
            siblings.remove(peer);
        }
        released = true;
        if (timer != null) {
            boolean died =
                    established && pump.wasRefused() && protocol.state() == StreamState.GONE && !protocol.isClosed();
            timer.released(died ? peer : null);
        }
    }

    /** Ends the link without a word to the peer, whose probes will find that out. */
    synchronized void abandon() {
        protocol.abandon();
        settle(false);
    }

    /** Waits until the peer has all that was written so far, or until the deadline. It keeps an interrupt. */
    synchronized void awaitDelivery(long deadline) {
        long end = protocol.written();
        if (protocol.hasSettled(end)) {
            return;
        }
        boolean interrupted = false;
        protocol.enquire();
        while (true) {
            pump.exchange(null);
            settle(false);
            if (protocol.hasSettled(end) || LinkTimer.now() >= deadline) {
                break;
            }
            try {
                wait(1);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    // The rest runs on the timer's thread.

    /** Other links have found these ports closed. Their process may have died, and may be this link's peer too. */
    synchronized void suspect(Set<InetSocketAddress> closedPorts) {
        if (closedPorts.contains(peer)) {
            protocol.doubt();
        } else {
            protocol.probe();
        }
        pump.flush(LinkTimer.now());
        settle(false);
    }

    /** Does what is due, and returns when to come again. */
    long visit(Selector selector, long now) throws IOException {
        if (released) {
            return RELEASED;
        }
        if (now < due) {
            return due;
        }
        return used ? standBack(now) : serve(selector, now);
    }

    /** A datagram is waiting. A thread that sleeps on the socket is being woken too, and has a tick to take it. */
    synchronized long arrived(Selector selector, long now) throws IOException {
        return used || reader != null || writer != null ? standBack(now) : serve(selector, now);
    }

    private long standBack(long now) {
        if (used) {
            used = false;
            lastUsed = now;
        }
        due = now + LinkTimer.TICK_NANOS;
        if (key != null) {
            try {
                key.interestOps(0);
            } catch (CancelledKeyException ignored) {
                // The next visit finds the link released.
            }
        }
        return due;
    }

    private synchronized long serve(Selector selector, long now) throws IOException {
        // A thread that left a datagram waiting is no longer asleep on this socket.
        boolean neglected = pump.exchange(null);
        if (protocol.isOver()) {
            release();
        }
        wake(neglected || canRead(), neglected || canWrite());
        if (released) {
            return RELEASED;
        }
        if (used) {
            return standBack(now);
        }
        long next = protocol.deadline();
        if ((reader != null || writer != null) && now - lastUsed < TRUST_NANOS) {
            next = Math.min(next, lastUsed + TRUST_NANOS);
        } else if (key == null) {
            key = channel.register(selector, SelectionKey.OP_READ, this);
        } else {
            key.interestOps(SelectionKey.OP_READ);
        }
        ticking = false;
        due = next;
        return next;
    }

    @Override
    public String toString() {
        return peer.toString();
    }
}
