package karmi.transport.spi.frame;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import karmi.transport.Link;

/** The receiving half of a connection: it gathers whole frames, and lends their payloads without copying. */
public final class FrameReader {
    private final Link link;

    /** The bytes from {@link #start} to the position have arrived and were not yet taken. */
    private ByteBuffer bytes = ByteBuffer.allocateDirect(FrameFormat.SMALL);

    private ByteBuffer payload = bytes.duplicate();
    private int start;

    public FrameReader(Link link) {
        this.link = link;
    }

    /** Whether a whole frame is waiting. Unlike {@link #poll}, this does not ask the link. */
    public boolean hasFrame() {
        int arrived = bytes.position() - start - FrameFormat.HEADER;
        return arrived >= 0 && Integer.compareUnsigned(arrived, bytes.getInt(start)) >= 0;
    }

    /** Reads without blocking, and returns whether a whole frame is waiting. This overwrites the last payload. */
    public boolean poll() throws IOException {
        if (hasFrame()) {
            return true;
        }
        makeRoom();
        int read = link.read(bytes);
        if (read < 0) {
            throw new EOFException("the connection was closed");
        }
        return read > 0 && hasFrame();
    }

    private void makeRoom() throws IOException {
        int arrived = bytes.position() - start;
        if (arrived == 0) {
            bytes.clear();
            start = 0;
            return;
        }
        int length = arrived < FrameFormat.HEADER ? 0 : bytes.getInt(start);
        if (length < 0 || length > FrameFormat.LARGEST - FrameFormat.HEADER) {
            throw new IOException("a frame claims " + length + " bytes, but the limit is " + FrameFormat.LARGEST);
        }
        int size = FrameFormat.HEADER + length;
        if (size > bytes.capacity()) {
            moveTo(FrameFormat.capacityFor(size));
        } else if (start + size > bytes.capacity()) {
            bytes.flip().position(start);
            bytes.compact();
            start = 0;
        }
    }

    /** Goes on in a new buffer, so that the last payload stays as it is. */
    public void keepPayload() {
        moveTo(bytes.capacity());
    }

    private void moveTo(int capacity) {
        ByteBuffer fresh = ByteBuffer.allocateDirect(capacity);
        payload = fresh.duplicate();
        bytes = fresh.put(bytes.flip().position(start));
        start = 0;
    }

    /** The flags of the waiting frame. */
    public int flags() {
        return bytes.getShort(start + FrameFormat.FLAGS_AT);
    }

    /** The interrupt count of the waiting frame. */
    public int interrupts() {
        return bytes.getChar(start + FrameFormat.INTERRUPTS_AT);
    }

    /** Shows the waiting frame's payload, between the buffer's position and limit. */
    public ByteBuffer peek() {
        int from = start + FrameFormat.HEADER;
        return payload.limit(from + bytes.getInt(start)).position(from);
    }

    /** As {@link #peek}, and moves on to the next frame. */
    public ByteBuffer take() {
        start = peek().limit();
        return payload;
    }
}
