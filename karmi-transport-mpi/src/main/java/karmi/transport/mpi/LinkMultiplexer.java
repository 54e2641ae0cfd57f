package karmi.transport.mpi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.spi.waiting.SelectorWaiter;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;

/**
 * Carries all the links of this JVM over one communicator. Whichever thread polls takes the packets for all of them.
 * Methods that are not {@code synchronized} need this object's monitor, unless they say otherwise.
 */
final class LinkMultiplexer {
    /** A poll stops after so many packets, so that other threads get the monitor. */
    private static final int BATCH = 64;

    final PendingWakeups wakeups;
    final PacketSender sender;
    final FlowControlWindow.Budget budget = new FlowControlWindow.Budget();

    private final MpiWorld world;
    private final PeerRank[] ranks;
    private final PacketReceiver receiver;
    private final MpiListeners listeners;
    private final PollInterval interval = new PollInterval(System.nanoTime());

    private final WakeupSocket wakeupSocket;
    private final boolean allCanWake;
    private final boolean someOnOtherHosts;

    /** By number. A link stays until the other end's {@code CLOSE}, so no packet meets a later link of its number. */
    private final List<@Nullable MpiLink> links = new ArrayList<>();

    private final BitSet numbers = new BitSet();
    private int openLinks;

    /** Read without the monitor, as a hint. */
    private boolean polled;

    /** Why MPI is no longer called. */
    private @Nullable String stopped;

    private boolean leaving;

    LinkMultiplexer(MpiWorld world, WakeupSocket wakeupSocket, MpiListeners listeners)
            throws MPIException, IOException {
        this.world = world;
        this.wakeupSocket = wakeupSocket;
        this.listeners = listeners;
        wakeups = new PendingWakeups(wakeupSocket);
        sender = new PacketSender(world.comm, wakeups);
        receiver = new PacketReceiver(world.comm);
        ranks = world.ranks();
        boolean all = true;
        boolean otherHosts = false;
        for (PeerRank rank : ranks) {
            all &= rank.wakeupTarget != null;
            otherHosts |= rank.wakeupTarget != null && wakeupSocket.isOnOtherHost(rank.wakeupTarget.address);
        }
        allCanWake = all;
        someOnOtherHosts = otherHosts;
    }

    synchronized Listener listen(Consumer<Link> acceptor) throws IOException {
        checkRunning();
        notifyAll();
        return listeners.add(world.self, acceptor);
    }

    /** Call this without the monitor. */
    Link connect(int rank, int listener, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        MpiLink link = open(rank, listener);
        try (SelectorWaiter waiter = new SelectorWaiter()) {
            while (!isAnswered(link)) {
                link.watchWrite(waiter);
                if (!waiter.sleepUntil(deadline)) {
                    throw new IOException("no answer from rank " + rank + " within " + timeout.toMillis() + " ms");
                }
            }
            return link;
        } catch (IOException | RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    private synchronized MpiLink open(int number, int listener) throws IOException {
        checkRunning();
        if (number < 0 || number >= ranks.length) {
            throw new IOException("this MPI job has no rank " + number + ", only 0 to " + (ranks.length - 1));
        }
        PeerRank rank = ranks[number];
        if (rank.byeSent) {
            throw new IOException("rank " + number + " has ended");
        }
        StackSpaceCheck.checkRoom();
        MpiLink link = newLink(rank);
        notifyAll();
        signal(rank, MpiPacket.OPEN, link.number, (long) listener << 32 | world.self);
        wakeups.wakeRank(rank);
        return link;
    }

    private synchronized boolean isAnswered(MpiLink link) throws IOException {
        checkRunning();
        if (!link.isAccepted() && link.hasEnded()) {
            throw new IOException("rank " + link.rank.number + " is not listening there");
        }
        return link.isAccepted();
    }

    private void checkRunning() throws IOException {
        if (stopped != null || leaving) {
            throw new IOException(stopped != null ? stopped : "this rank is ending");
        }
    }

    private MpiLink newLink(PeerRank rank) {
        MpiLink link = new MpiLink(this, rank, numbers.nextClearBit(0));
        if (link.number == links.size()) {
            links.add(null);
        }
        numbers.set(link.number);
        links.set(link.number, link);
        openLinks++;
        rank.met = true;
        return link;
    }

    private void forget(MpiLink link) {
        links.set(link.number, null);
        numbers.clear(link.number);
    }

    void linkClosed() {
        openLinks--;
    }

    /** A program that initialized MPI may finalize it as soon as it has closed everything. */
    private boolean isResting() {
        return !world.owned && openLinks == 0 && listeners.isEmpty();
    }

    void signal(PeerRank rank, int kind, int link, long value) {
        try {
            if (stopped == null && !rank.byeSent) {
                sender.signal(rank, kind, link, value);
            }
        } catch (MPIException e) {
            fail(e);
        }
    }

    /** Call this without the monitor. */
    boolean isPolled() {
        return polled;
    }

    /**
     * Delivers the packets that have arrived, and returns whether there may be more.
     *
     * @param reading the link whose {@code read} polls. Its data go straight into the buffer, and end the poll.
     */
    boolean poll(@Nullable MpiLink reading, @Nullable ByteBuffer into) {
        polled = true;
        try {
            for (int packets = 0; stopped == null; packets++) {
                ByteBuffer packet = receiver.peek();
                if (packet == null) {
                    sender.reap();
                    return false;
                }
                boolean enough = deliver(packet, reading, into);
                receiver.advance();
                if (enough || packets == BATCH) {
                    return true;
                }
            }
        } catch (MPIException e) {
            fail(e);
        } finally {
            polled = false;
        }
        return false;
    }

    /** Returns whether the reading link has what it polled for. */
    private boolean deliver(ByteBuffer packet, @Nullable MpiLink reading, @Nullable ByteBuffer into) {
        int number = packet.getInt(0);
        int kind = packet.getShort(MpiPacket.KIND_AT);
        if (kind != MpiPacket.DATA) {
            deliverSignal(kind, number, packet.getLong(MpiPacket.HEADER));
            return false;
        }
        int count = packet.getShort(MpiPacket.LENGTH_AT);
        MpiLink link = links.get(number);
        ByteBuffer direct = link == reading ? into : null;
        boolean enough = direct != null && (count < MpiPacket.MOST_DATA || direct.remaining() <= count);
        if (link != null) {
            link.receiveData(packet, count, direct);
        }
        return enough;
    }

    private void deliverSignal(int kind, int number, long value) {
        if (kind != MpiPacket.CREDIT && kind != MpiPacket.ASLEEP) {
            StackSpaceCheck.checkRoom();
        }
        if (kind == MpiPacket.OPEN) {
            answer(ranks[(int) value], number, (int) (value >> 32));
        } else if (kind == MpiPacket.BYE) {
            sayBye(ranks[(int) value]);
            ranks[(int) value].byeReceived = true;
        } else {
            MpiLink link = links.get(number);
            if (link != null) {
                link.receiveSignal(kind, value);
                if (kind == MpiPacket.CLOSE) {
                    forget(link);
                }
            }
        }
    }

    private void answer(PeerRank rank, int opener, int listener) {
        rank.met = true;
        if (leaving) {
            sayBye(rank);
        } else if (listeners.has(listener)) {
            MpiLink link = newLink(rank);
            listeners.arrived(listener, link);
            wakeups.wakeProgress();
            link.accept(opener);
        } else {
            signal(rank, MpiPacket.CLOSE, opener, 0);
            wakeups.wakeRank(rank);
        }
    }

    private void sayBye(PeerRank rank) {
        if (rank.byeSent) {
            return;
        }
        signal(rank, MpiPacket.BYE, 0, world.self);
        rank.byeSent = true;
        wakeups.wakeRank(rank);
        for (MpiLink link : links) {
            if (link != null && link.rank == rank) {
                link.end(null);
            }
        }
    }

    /** Polls for an {@code ASLEEP} that the packets crossed, and sees to it that they get away. */
    void afterSending() {
        poll(null, null);
        if (sender.isBusy() && interval.isSlowerThan(WakeupSocket.MILLISECOND)) {
            hurry(WakeupSocket.MILLISECOND);
        }
    }

    /** Polls for a packet that crossed the {@code ASLEEP}, and leaves the rest to the progress thread. */
    void beforeSleeping() {
        boolean more = poll(null, null);
        hurry(more || needsTimer() ? PollInterval.SHORTEST : WakeupSocket.MILLISECOND);
    }

    /** Whether something can happen that no wake-up would tell of. */
    private boolean needsTimer() {
        return sender.isBusy() || !allCanWake || (someOnOtherHosts && !wakeupSocket.hasHeardOtherHost());
    }

    private void hurry(long pause) {
        interval.hurry(pause, System.nanoTime());
        if (interval.isSlowerThan(pause)) {
            wakeups.wakeProgress();
            interval.cutShort();
        }
    }

    /**
     * The progress thread's turn. Returns how long it is to sleep.
     *
     * @param heard whether a wake-up has come, which it may do before the packet is in
     */
    synchronized long progress(boolean heard) throws InterruptedException {
        while (isResting()) {
            wait();
        }
        if (heard) {
            interval.hurry(WakeupSocket.MILLISECOND, System.nanoTime());
        }
        for (int test = 0; test < MpiWorld.TESTS; test++) {
            if (poll(null, null)) {
                return 0;
            }
        }
        return interval.next(!needsTimer(), System.nanoTime());
    }

    /** Ends all links, and returns whether every rank that this one has met knows, and will send no more. */
    synchronized boolean leave() {
        leaving = true;
        boolean done = true;
        for (PeerRank rank : ranks) {
            if (rank.met) {
                sayBye(rank);
                done &= rank.byeReceived;
            }
        }
        return stopped != null || (done && !sender.isBusy());
    }

    synchronized void stop() throws MPIException {
        if (stopped == null) {
            stopped = "this rank has ended";
            receiver.close();
        }
    }

    /** MPI's state is undefined after an error. */
    void fail(MPIException cause) {
        stopped = MpiWorld.failed(cause).getMessage();
        for (MpiLink link : links) {
            if (link != null) {
                link.end(stopped);
            }
        }
    }
}
