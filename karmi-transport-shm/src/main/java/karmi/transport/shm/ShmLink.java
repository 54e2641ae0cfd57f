package karmi.transport.shm;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * One end of a slot. While both ends poll, no system call is made. An end that is about to sleep sets a flag and then looks
 * again; the other moves its counter and then reads the flag. All four are volatile, so one of the two sees the other.
 */
final class ShmLink implements Link {
    private static final int CLOSED = 1;
    private static final int USER = 2;

    /** A reader that only polls must still learn of a peer's death, which only the socket shows. */
    private static final long DRAIN_NANOS = 1_000_000;

    /** Reading the clock takes longer than a poll, so of the polls in a row that find nothing, only every so many do. */
    private static final int POLLS_PER_CLOCK = 16;

    /** A large message goes in pieces, so that the reader copies one while the writer copies the next. */
    private static final int PIECE = 32 << 10;

    private final Link socket;
    private final ShmSlot slot;
    private final int mine;
    private final int theirs;
    private final int outRing;
    private final int inRing;

    /**
     * Keeps {@link #close} from giving the slot away under a thread that is copying. It counts them, since
     * one that has written its last byte can still be here when the answer has woken the next.
     */
    private final AtomicInteger state = new AtomicInteger();

    private final ByteBuffer wakeupByte = ByteBuffer.allocate(1);
    private final ByteBuffer wakeupsReceived = ByteBuffer.allocate(64);
    private long written;
    private long read;

    /** How far the peer was last seen to have read. */
    private long taken;

    /** How many of the last bytes written are in the box, and not in their places in the ring. */
    private int boxed;

    private boolean peerGone;
    private long drainedAt = System.nanoTime();
    private int emptyPolls;

    ShmLink(Link socket, ShmSlot slot, int side) {
        this.socket = socket;
        this.slot = slot;
        mine = slot.wordsOf(side);
        theirs = slot.wordsOf(1 - side);
        outRing = slot.ringOf(side);
        inRing = slot.ringOf(1 - side);
    }

    @Override
    public boolean pollsMemory() {
        return true;
    }

    private void enter() throws IOException {
        int before;
        do {
            before = state.get();
            if ((before & CLOSED) != 0) {
                throw new ClosedChannelException();
            }
        } while (!state.compareAndSet(before, before + USER));
    }

    private void leave() {
        if (state.addAndGet(-USER) == CLOSED) {
            slot.set(mine + ShmSlot.CLOSED, 1);
        }
    }

    private long arrived() {
        return slot.get(theirs + ShmSlot.WRITTEN) >>> Byte.SIZE;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        // Only a look, which does no harm even if the slot has just been given away.
        if (arrived() == read && !hasPeerEnded() && (state.get() & CLOSED) == 0) {
            return 0;
        }
        enter();
        try {
            boolean ended = peerGone || slot.get(theirs + ShmSlot.CLOSED) != 0;
            long news = slot.get(theirs + ShmSlot.WRITTEN);
            int waiting = (int) ((news >>> Byte.SIZE) - read);
            if (waiting == 0) {
                return ended ? -1 : 0;
            }
            int count = Math.min(waiting, into.remaining());
            int inBox = (int) news & 0xFF;
            if (inBox > 0) {
                take(into, theirs + ShmSlot.BOX + inBox - waiting, count);
            } else {
                int offset = (int) read & (ShmSlot.RING - 1);
                int first = Math.min(count, ShmSlot.RING - offset);
                take(into, inRing + offset, first);
                if (first < count) {
                    take(into, inRing, count - first);
                }
            }
            read += count;
            emptyPolls = 0;
            if (inBox > 0) {
                // A writer that lacks room has put more in the ring since, and is woken when that is read.
                slot.release(mine + ShmSlot.READ, read);
            } else {
                slot.set(mine + ShmSlot.READ, read);
                wakeIfAsked(theirs + ShmSlot.AWAITS_ROOM);
            }
            return count;
        } finally {
            leave();
        }
    }

    private void take(ByteBuffer into, int place, int count) {
        into.put(into.position(), slot.memory, place, count).position(into.position() + count);
    }

    private boolean hasPeerEnded() {
        if (emptyPolls++ % POLLS_PER_CLOCK == 0) {
            long now = System.nanoTime();
            if (now - drainedAt > DRAIN_NANOS) {
                drainedAt = now;
                drainSocket();
            }
        }
        return peerGone || slot.get(theirs + ShmSlot.CLOSED) != 0;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        enter();
        try {
            if (peerGone || slot.get(theirs + ShmSlot.CLOSED) != 0) {
                throw new IOException("the connection was closed");
            }
            int total = from.remaining();
            taken = Math.max(taken, slot.get(theirs + ShmSlot.ANSWERED));
            if (total > 0 && total <= ShmSlot.BOX_BYTES && taken == written) {
                boxed = total;
                give(from, mine + ShmSlot.BOX, total);
                return total;
            }
            for (int count = room(from); count > 0; count = room(from)) {
                unbox();
                int offset = (int) written & (ShmSlot.RING - 1);
                give(from, outRing + offset, Math.min(count, Math.min(PIECE, ShmSlot.RING - offset)));
            }
            return total - from.remaining();
        } finally {
            leave();
        }
    }

    /** The peer may yet look for those bytes in either place, so the box stays as it is until it has read them. */
    private void unbox() {
        for (int i = 0; i < boxed && taken < written; i++) {
            int offset = (int) (written - boxed + i) & (ShmSlot.RING - 1);
            slot.memory.put(outRing + offset, slot.memory.get(mine + ShmSlot.BOX + i));
        }
        boxed = 0;
    }

    private void give(ByteBuffer from, int place, int count) {
        slot.memory.put(place, from, from.position(), count);
        from.position(from.position() + count);
        written += count;
        slot.release(mine + ShmSlot.ANSWERED, read);
        slot.set(mine + ShmSlot.WRITTEN, written << Byte.SIZE | boxed);
        wakeIfAsked(theirs + ShmSlot.AWAITS_BYTES);
    }

    /** How many of these bytes fit. The peer's counter is read only when its last value is not enough. */
    private int room(ByteBuffer bytes) {
        if (ShmSlot.RING - (written - taken) < bytes.remaining()) {
            taken = slot.get(theirs + ShmSlot.READ);
        }
        return (int) Math.min(bytes.remaining(), ShmSlot.RING - (written - taken));
    }

    private void wakeIfAsked(int flag) {
        if (slot.get(flag) != 0) {
            slot.set(flag, 0);
            try {
                synchronized (wakeupByte) {
                    socket.write(wakeupByte.clear());
                }
            } catch (IOException e) {
                peerGone = true;
            }
        }
    }

    /** Takes the wake-up bytes that have come, and notes the socket's end. */
    private void drainSocket() {
        try {
            int count;
            do {
                count = socket.read(wakeupsReceived.clear());
            } while (count == wakeupsReceived.capacity());
            peerGone |= count < 0;
        } catch (IOException e) {
            peerGone = true;
        }
    }

    @Override
    public void watchRead(Waiter waiter) throws IOException {
        watch(waiter, ShmSlot.AWAITS_BYTES);
    }

    @Override
    public void watchWrite(Waiter waiter) throws IOException {
        watch(waiter, ShmSlot.AWAITS_ROOM);
    }

    private void watch(Waiter waiter, int flag) throws IOException {
        enter();
        try {
            drainSocket();
            slot.set(mine + flag, 1);
            boolean stuck = flag == ShmSlot.AWAITS_BYTES
                    ? arrived() == read
                    : written - slot.get(theirs + ShmSlot.READ) == ShmSlot.RING;
            if (peerGone || !stuck || slot.get(theirs + ShmSlot.CLOSED) != 0) {
                waiter.wake();
            }
            socket.watchRead(waiter);
        } finally {
            leave();
        }
    }

    @Override
    public @Nullable InetAddress remoteAddress() {
        return socket.remoteAddress();
    }

    @Override
    public void close() {
        int before;
        do {
            before = state.get();
        } while (!state.compareAndSet(before, before | CLOSED));
        if (before == 0) {
            slot.set(mine + ShmSlot.CLOSED, 1);
        }
        socket.close();
    }
}
