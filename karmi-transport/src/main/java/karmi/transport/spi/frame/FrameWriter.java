package karmi.transport.spi.frame;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import karmi.transport.Link;

/** The sending half of a connection: one frame at a time, built in the buffer that the link sends from. */
public final class FrameWriter {
    /** Direct memory is limited for the whole JVM, by default to the heap's size, so all writers share one budget. */
    private static final AtomicLong BUDGET = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

    private static final int RELEASED = -1;

    private final Link link;
    private final AtomicInteger borrowed = new AtomicInteger();
    private ByteBuffer buffer = ByteBuffer.allocateDirect(FrameFormat.SMALL);

    public FrameWriter(Link link) {
        this.link = link;
    }

    /** Starts a frame with room for at least so many bytes. The payload goes at the buffer's position. */
    public ByteBuffer open(int room) {
        if (FrameFormat.HEADER + room > buffer.capacity()) {
            buffer = ByteBuffer.allocateDirect(FrameFormat.capacityFor(FrameFormat.HEADER + room));
        }
        return buffer.clear().position(FrameFormat.HEADER);
    }

    /** The buffer of the frame that is open. */
    public ByteBuffer buffer() {
        return buffer;
    }

    /** Ends the frame at the buffer's position. */
    public void seal(int flags, int interrupts) {
        buffer.putInt(0, buffer.position() - FrameFormat.HEADER)
                .putShort(FrameFormat.FLAGS_AT, (short) flags)
                .putShort(FrameFormat.INTERRUPTS_AT, (short) interrupts)
                .flip();
    }

    /** Sends what the link takes of the sealed frame, and returns whether all of it is gone. */
    public boolean push() throws IOException {
        link.write(buffer);
        return !buffer.hasRemaining();
    }

    /** Makes later frames larger, if the budget allows. Call it between frames, when a message did not fit in one. */
    public void grow() {
        int before = borrowed.get();
        if (buffer.capacity() == FrameFormat.LARGEST || before == RELEASED) {
            return;
        }
        int capacity = FrameFormat.capacityFor(buffer.capacity() + 1);
        int more = capacity - before;
        if (BUDGET.addAndGet(-more) < 0 || !borrowed.compareAndSet(before, capacity)) {
            BUDGET.addAndGet(more);
            return;
        }
        buffer = ByteBuffer.allocateDirect(capacity);
    }

    /** Returns this writer's share of the budget. Any thread may call it. */
    public void release() {
        BUDGET.addAndGet(Math.max(0, borrowed.getAndSet(RELEASED)));
    }
}
