package karmi.transport.mpi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import karmi.transport.Link;
import karmi.transport.Waiter;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/** One end of a link. Its state is guarded by the multiplexer, and methods that are not public need that monitor. */
final class MpiLink implements Link {
    private static final int UNKNOWN = -1;

    final PeerRank rank;
    final int number;

    private final LinkMultiplexer multiplexer;
    private final UnreadBytes unread = new UnreadBytes();
    private final FlowControlWindow window;
    private int remoteNumber = UNKNOWN;
    private int credit = FlowControlWindow.FIRST;

    /** Whether {@link #read} may have something to say without polling MPI. */
    private volatile boolean readable;

    private boolean closed;
    private boolean closeSent;
    private boolean ended;
    private @Nullable String failure;

    private @Nullable Waiter reader;
    private @Nullable Waiter writer;

    // Packets other than ASLEEP. By these counts, the other end sees whether its last one crossed an ASLEEP.
    private long sent;
    private long received;

    // Whether each end has told the other that it sleeps. An OPEN implies that.
    private boolean asleepHere = true;
    private boolean asleepThere;

    MpiLink(LinkMultiplexer multiplexer, PeerRank rank, int number) {
        this.multiplexer = multiplexer;
        this.rank = rank;
        this.number = number;
        this.window = new FlowControlWindow(multiplexer.budget);
    }

    @Override
    public boolean pollsMemory() {
        return true;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!readable && multiplexer.isPolled()) {
            // The thread that is polling delivers this link's packets too.
            return 0;
        }
        try {
            synchronized (multiplexer) {
                return take(into);
            }
        } finally {
            multiplexer.wakeups.run();
        }
    }

    private int take(ByteBuffer into) throws IOException {
        int before = into.position();
        if (!readable) {
            multiplexer.poll(this, into);
        }
        if (readable) {
            checkOpen();
            unread.moveTo(into);
            if (unread.isEmpty()) {
                if (ended && into.position() == before) {
                    return -1;
                }
                readable = ended;
            }
        }
        int count = into.position() - before;
        int earned = count > 0 && !closeSent ? window.read(count) : 0;
        if (earned > 0) {
            signal(MpiPacket.CREDIT, earned);
        }
        return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        try {
            synchronized (multiplexer) {
                return give(from);
            }
        } finally {
            multiplexer.wakeups.run();
        }
    }

    private int give(ByteBuffer from) throws IOException {
        checkOpen();
        if (ended) {
            throw new IOException("the connection was closed");
        }
        int before = from.position();
        try {
            while (from.hasRemaining() && credit > 0 && rank.hasRoom()) {
                int count = Math.min(Math.min(from.remaining(), credit), MpiPacket.MOST_DATA);
                multiplexer.sender.data(rank, remoteNumber, from, count);
                credit -= count;
                from.position(from.position() + count);
                countSent();
            }
        } catch (MPIException e) {
            multiplexer.fail(e);
            throw MpiWorld.failed(e);
        }
        multiplexer.afterSending();
        return from.position() - before;
    }

    private void checkOpen() throws IOException {
        if (failure != null) {
            throw new IOException(failure);
        }
        if (closed) {
            throw new ClosedChannelException();
        }
    }

    private void signal(int kind, long value) {
        multiplexer.signal(rank, kind, remoteNumber, value);
        countSent();
    }

    private void countSent() {
        sent++;
        if (asleepThere) {
            multiplexer.wakeups.wakeRank(rank);
            asleepThere = false;
        }
    }

    @Override
    public void watchRead(Waiter waiter) {
        synchronized (multiplexer) {
            if (readable) {
                multiplexer.wakeups.wake(waiter);
            } else {
                reader = waiter;
                fallAsleep();
            }
        }
        multiplexer.wakeups.run();
    }

    @Override
    public void watchWrite(Waiter waiter) {
        synchronized (multiplexer) {
            if (closed || ended || (isAccepted() && credit > 0 && rank.hasRoom())) {
                multiplexer.wakeups.wake(waiter);
            } else {
                writer = waiter;
                if (!rank.hasRoom() && !rank.writers.contains(waiter)) {
                    // The packets in the way may be for links on which nobody sleeps.
                    rank.writers.add(waiter);
                    multiplexer.wakeups.wakeRank(rank);
                }
                fallAsleep();
            }
        }
        multiplexer.wakeups.run();
    }

    private void fallAsleep() {
        if (!asleepHere && rank.wakeupTarget != null) {
            multiplexer.signal(rank, MpiPacket.ASLEEP, remoteNumber, received);
            asleepHere = true;
        }
        multiplexer.beforeSleeping();
    }

    @Override
    public void close() {
        synchronized (multiplexer) {
            if (!closed) {
                StackSpaceCheck.checkRoom();
                closed = true;
                window.close();
                readable = true;
                wakeBoth();
                try {
                    sendClose();
                    multiplexer.afterSending();
                } finally {
                    multiplexer.linkClosed();
                }
            }
        }
        multiplexer.wakeups.run();
    }

    private void sendClose() {
        if (!closeSent && isAccepted()) {
            signal(MpiPacket.CLOSE, 0);
            closeSent = true;
        }
    }

    boolean isAccepted() {
        return remoteNumber != UNKNOWN;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Answers an {@code OPEN}. */
    void accept(int opener) {
        remoteNumber = opener;
        asleepHere = false;
        asleepThere = true;
        signal(MpiPacket.ACCEPT, number);
    }

    /**
     * Takes a packet's data. If this throws, the packet can be delivered again.
     *
     * @param into the buffer of this link's own {@link #read}, if that is what polled
     */
    void receiveData(ByteBuffer packet, int count, @Nullable ByteBuffer into) {
        wakeBoth();
        window.arrived(count);
        if (into != null && !readable && into.remaining() >= count) {
            int at = into.position();
            into.put(at, packet, MpiPacket.HEADER, count).position(at + count);
        } else if (!closed && failure == null) {
            readable = true;
            try {
                unread.add(packet, MpiPacket.HEADER, count);
            } catch (OutOfMemoryError e) {
                failure = "the heap had no room for the bytes that arrived";
            }
        }
        received++;
        asleepHere = false;
    }

    void receiveSignal(int kind, long value) {
        if (kind == MpiPacket.ASLEEP) {
            if (value == sent) {
                asleepThere = true;
            } else {
                multiplexer.wakeups.wakeRank(rank);
            }
            return;
        }
        // Also a waiter that this packet is not for: it must say again that it sleeps.
        wakeBoth();
        switch (kind) {
            case MpiPacket.CREDIT -> credit += (int) value;
            case MpiPacket.ACCEPT -> {
                remoteNumber = (int) value;
                if (closed) {
                    sendClose();
                }
            }
            case MpiPacket.CLOSE -> {
                sendClose();
                end(null);
            }
            default -> throw new IllegalStateException("Rank " + rank.number + " sent a packet of kind " + kind);
        }
        received++;
        asleepHere = false;
    }

    /** No more packets come or go. Unless there is a reason, the bytes that have arrived can still be read. */
    void end(@Nullable String reason) {
        wakeBoth();
        if (failure == null) {
            failure = reason;
        }
        closeSent = true;
        ended = true;
        readable = true;
    }

    private void wakeBoth() {
        if (reader != null) {
            multiplexer.wakeups.wake(reader);
            reader = null;
        }
        if (writer != null) {
            multiplexer.wakeups.wake(writer);
            writer = null;
        }
    }
}
