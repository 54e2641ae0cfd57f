package karmi.serial;

import java.nio.ByteBuffer;

/**
 * Where an {@link Encoder} puts a message: the transport's own buffers, one chunk at a time.
 *
 * <p>The encoder writes from a buffer's position towards its limit and advances the position. It leaves the limit, the
 * byte order and the bytes before the position alone, so a transport can keep its header there. A buffer is heap or
 * direct and has at least {@value #MIN_CHUNK} bytes remaining; 32 to 128 KiB is fastest. The receiver's
 * {@link ByteSource} must give the same chunks, neither split nor joined. The last chunk of a message does not go
 * through {@link #flush}: {@link Encoder#end} returns it.
 *
 * <p>What a sink throws reaches the encoder's caller unchanged, and the connection must then be closed.
 */
public interface ByteSink {
    /** The least room that a buffer must offer. */
    int MIN_CHUNK = 64;

    /** Gives the buffer for a message's first chunk. {@link Encoder#begin} calls this once. */
    ByteBuffer open();

    /**
     * Sends a chunk that is not the message's last. It should return when the link has taken the chunk, since the time
     * spent here decides whether to compress.
     *
     * @param full the buffer last given out, not flipped: the chunk ends at its position
     * @return the buffer for the next chunk, which may be the same one
     */
    ByteBuffer flush(ByteBuffer full);
}
