package karmi.transport.shm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One link's memory: a page of counters and flags, and a ring for each side to write. What changes with each message has a
 * cache line of its own. A slot is used again only when neither side can touch it any more.
 */
final class ShmSlot {
    static final int SERVER = 0;
    static final int CLIENT = 1;

    /** A power of two. */
    static final int RING = 128 << 10;

    private static final int PAGE = 4096;
    static final int BYTES = PAGE + 2 * RING;

    /** Processors fetch cache lines in pairs. */
    private static final int LINE = 128;

    // Each side has three lines, in which it writes these.

    /** How many bytes the side has ever written, shifted up by a byte that says how many of the last are in the box. */
    static final int WRITTEN = 0;

    /** What {@link #READ} was when it last wrote. The other side has this line in its cache anyway. */
    static final int ANSWERED = Long.BYTES;

    /** Room for a small message, which so arrives together with the news of it. */
    static final int BOX = 2 * Long.BYTES;

    static final int BOX_BYTES = LINE - BOX;

    /** How many it has ever read. */
    static final int READ = LINE;

    /** Whether it wants a wake-up over the socket when bytes come; the other side clears that. */
    static final int AWAITS_BYTES = 2 * LINE;

    /** The same for room. */
    static final int AWAITS_ROOM = AWAITS_BYTES + Long.BYTES;

    /** Whether it has closed the link, and will not touch the slot again. */
    static final int CLOSED = AWAITS_ROOM + Long.BYTES;

    private static final int SIDE = 3 * LINE;

    /** The ticket while the slot is on offer; then the client's process, negated; or 0 once the offer is withdrawn. */
    private static final int HOLDER = 2 * SIDE;

    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    final ByteBuffer memory;
    final int number;
    final long ticket;

    private final int start;

    ShmSlot(ByteBuffer memory, int number, long ticket) {
        this.memory = memory;
        this.number = number;
        this.ticket = ticket;
        this.start = number * BYTES;
    }

    /** Where a side's counters and flags start. */
    int wordsOf(int side) {
        return start + side * SIDE;
    }

    int ringOf(int side) {
        return start + PAGE + side * RING;
    }

    long get(int place) {
        return (long) LONGS.getVolatile(memory, place);
    }

    void set(int place, long value) {
        LONGS.setVolatile(memory, place, value);
    }

    /** As {@link #set}, without waiting for other processors to see it. */
    void release(int place, long value) {
        LONGS.setRelease(memory, place, value);
    }

    void offer() {
        for (int place = start; place < start + HOLDER; place += Long.BYTES) {
            memory.putLong(place, 0);
        }
        set(start + HOLDER, ticket);
    }

    /** At the client. Fails if the server has withdrawn the offer. */
    boolean claim() {
        return ticket > 0 && LONGS.compareAndSet(memory, start + HOLDER, ticket, -Long.parseLong(SharedFile.process()));
    }

    /** At the server: returns whether the slot is free, and withdraws an offer that nobody took. */
    boolean reclaim() {
        if (get(wordsOf(SERVER) + CLOSED) == 0) {
            return false;
        }
        return LONGS.compareAndSet(memory, start + HOLDER, ticket, 0L)
                || get(wordsOf(CLIENT) + CLOSED) != 0
                || !SharedFile.isAlive(-get(start + HOLDER));
    }
}
