package karmi.reference.spi.cache;

import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import karmi.reference.internal.multicast.InvalidationDatagram;
import karmi.reference.internal.multicast.InvalidationReceiver;
import karmi.reference.internal.multicast.InvalidationSender;
import karmi.reference.internal.multicast.MulticastGroup;
import karmi.reference.internal.multicast.MulticastSockets;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.spi.host.PortRange;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/** One member of a group, as a home and as a reader. One thread receives; each writer keeps the time-out of its own round. */
public final class MulticastInvalidator implements Invalidator {
    private final MulticastGroup group;
    private final CallInvalidator byCalls;
    private final InvalidationSender sending;
    private final InvalidationReceiver receiving;
    private final double loss;

    /** Null unless it is a member now. */
    private volatile @Nullable MulticastSockets sockets;

    private volatile boolean closed;

    /**
     * It invalidates by calls until it has {@linkplain #join joined}.
     *
     * @param self its number as a reader, which no other holder of the secret has
     * @param invalidation takes an object's number, and returns once this member can read no copy of it
     */
    public MulticastInvalidator(
            int self, byte[] secret, MulticastSettings settings, CallInvalidator byCalls, LongConsumer invalidation) {
        this.byCalls = byCalls;
        group = new MulticastGroup(secret);
        // Even if a number and a secret are used again, no recorded acknowledgement fits.
        sending = new InvalidationSender(self, Entropy.nextLong() >>> 2);
        receiving = new InvalidationReceiver(self, invalidation);
        loss = settings.loss();
        closed = self >= InvalidationDatagram.MOST_MEMBERS;
    }

    /** Starts to join, at the first of these addresses that can. It neither waits nor fails. Call it once. */
    public void join(List<InetAddress> locals, PortRange ports) {
        try {
            new MiddlewareThread("karmi-multicast", true) {
                @Override
                public void run() {
                    serve(locals, ports);
                }
            }.start();
        } catch (OutOfMemoryError ignored) {
            // There is no thread for it, so calls do the work.
        }
    }

    @Override
    public void send(InvalidationRound round) {
        MulticastSockets open = sockets;
        // For one reader a datagram saves no message, and must wake threads where a call finds them polling.
        if (open == null || round.pending().size() == 1) {
            byCalls.send(round);
            return;
        }
        InvalidationSender.Start start = sending.start(round, System.nanoTime());
        InvalidationDatagram datagram = start.datagram();
        if (datagram == null) {
            call(round, start.calls());
            return;
        }
        try {
            boolean sent = open.multicast(group.seal(datagram));
            call(round, start.calls());
            if (!sent || !round.await(start.timeoutNanos())) {
                call(round, sending.timeOut(datagram.sequence()));
                round.await(Long.MAX_VALUE);
            }
        } finally {
            sending.end(datagram.sequence());
        }
    }

    private void call(InvalidationRound round, List<Integer> readers) {
        for (int reader : readers) {
            byCalls.send(round, reader);
        }
    }

    private void serve(List<InetAddress> locals, PortRange ports) {
        MulticastSockets open = null;
        try {
            open = closed ? null : MulticastSockets.join(group, locals, ports);
            sockets = open;
            // Both fields are volatile: either this sees closed, or close() sees the sockets and wakes it.
            while (open != null && !closed) {
                receive(open);
            }
        } catch (IOException | OutOfMemoryError ignored) {
            // The homes notice the silence, and call this member.
        } finally {
            sockets = null;
            if (open != null) {
                open.close();
            }
        }
    }

    private void receive(MulticastSockets open) throws IOException {
        // A program that interrupts every thread does not mean this one, which could no longer wait.
        Thread.interrupted();
        try {
            open.receive((bytes, sender) -> take(open, bytes, sender));
        } catch (OutOfMemoryError ignored) {
            // As if the datagram were lost. The program may yet free its heap.
        }
    }

    private void take(MulticastSockets open, ByteBuffer bytes, SocketAddress sender) {
        InvalidationDatagram datagram =
                loss > 0 && ThreadLocalRandom.current().nextDouble() < loss ? null : group.open(bytes);
        if (datagram == null) {
            return;
        }
        switch (datagram.kind()) {
            case INVALIDATE, REPAIR -> receiving.receive(datagram, answer -> open.send(group.seal(answer), sender));
            case ACK, REPAIRED -> sending.acknowledge(datagram, System.nanoTime());
            case GAP -> {
                for (InvalidationDatagram repair : sending.repair(datagram, System.nanoTime())) {
                    open.send(group.seal(repair), sender);
                }
            }
        }
    }

    /** They leave out the rounds for which it was no member, and those with one reader. */
    public MulticastCounts counts() {
        return sending.counts();
    }

    /** Has its thread leave the group. Later rounds go by calls. */
    public void close() {
        closed = true;
        MulticastSockets open = sockets;
        if (open != null) {
            open.wake();
        }
    }
}
