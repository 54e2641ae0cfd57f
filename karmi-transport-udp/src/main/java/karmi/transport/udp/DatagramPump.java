package karmi.transport.udp;

import java.io.IOException;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.WritableByteChannel;
import karmi.transport.udp.internal.protocol.ReliableStream;
import karmi.transport.udp.internal.security.DatagramAuthenticator;
import org.jspecify.annotations.Nullable;

/** Carries datagrams between a protocol and its connected, non-blocking socket. The link's lock guards it. */
final class DatagramPump {
    /** More than a full window, yet a flood cannot hold a thread. */
    private static final int MOST_AT_ONCE = 4096;

    /** A writer looks for acknowledgements only if nobody has for so long, which spares a call one system call. */
    private static final long STALE_NANOS = 1_000_000;

    private final DatagramChannel channel;
    private final WritableByteChannel output;
    private final ReliableStream protocol;
    private final DatagramAuthenticator authenticator;
    private int bufferNumber;
    private long lastReceive;

    /** Whether the peer's host has said that the port is closed. That overtakes datagrams that are still waiting. */
    private boolean refused;

    private @Nullable IOException lastError;

    DatagramPump(
            DatagramChannel channel,
            ReliableStream protocol,
            DatagramAuthenticator authenticator,
            @Nullable FaultInjector faults) {
        this.channel = channel;
        this.output = faults == null ? channel : faults.wrap(channel);
        this.protocol = protocol;
        this.authenticator = authenticator;
    }

    /** The last error that was taken for a lost datagram. */
    @Nullable
    IOException lastError() {
        return lastError;
    }

    boolean wasChallenged() {
        return authenticator.wasChallenged();
    }

    boolean wasRefused() {
        return refused;
    }

    boolean isStale(long now) {
        return now - lastReceive > STALE_NANOS;
    }

    /**
     * Takes in what has arrived, and sends what is due. With a reader, it stops when that is full or has a whole message.
     *
     * @return whether any datagram had arrived
     */
    boolean exchange(@Nullable ByteBuffer reader) {
        return pump(true, reader, LinkTimer.now());
    }

    /** Sends what is due. */
    void flush(long now) {
        pump(false, null, now);
    }

    private boolean pump(boolean receive, @Nullable ByteBuffer reader, long now) {
        if (!channel.isOpen()) {
            return false;
        }
        DatagramBufferPool pooled = DatagramBufferPool.borrow(bufferNumber);
        try {
            bufferNumber = pooled.number;
            ByteBuffer buffer = pooled.buffer();
            boolean arrived = false;
            if (receive) {
                lastReceive = now;
                arrived = receiveAll(buffer, reader);
                protocol.tick(now);
            }
            sendAll(buffer, now);
            if (refused) {
                arrived |= receiveAll(buffer, null);
                protocol.abandon();
            }
            return arrived;
        } finally {
            pooled.lent = 0;
        }
    }

    private boolean receiveAll(ByteBuffer buffer, @Nullable ByteBuffer reader) {
        int start = reader == null ? 0 : reader.position();
        int count = 0;
        while (count < MOST_AT_ONCE && receive(buffer)) {
            count++;
            if (!authenticator.admit(buffer)) {
                continue;
            }
            long now = LinkTimer.now();
            boolean more = protocol.receive(buffer, reader, now);
            sendAll(buffer, now);
            if (reader != null && reader.position() > start && !(more && reader.hasRemaining())) {
                break;
            }
        }
        return count > 0;
    }

    /** Returns false if nothing is waiting. An error yields an empty datagram. */
    private boolean receive(ByteBuffer buffer) {
        try {
            if (channel.read(buffer.clear()) <= 0) {
                return false;
            }
        } catch (PortUnreachableException e) {
            refused = true;
        } catch (IOException e) {
            lastError = e;
        }
        buffer.flip();
        return true;
    }

    private void sendAll(ByteBuffer buffer, long now) {
        while (protocol.next(buffer, now)) {
            authenticator.seal(buffer);
            try {
                output.write(buffer);
            } catch (PortUnreachableException e) {
                refused = true;
            } catch (IOException e) {
                // No route, no buffer, a filter, a smaller MTU on the way: any of these may pass.
                lastError = e;
            }
        }
    }
}
