package karmi.transport.spi.waiting;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** One end of a connection, whose sends and receives return only when they are complete. */
public interface BlockingBytes {
    /** Sends all that remains in the buffer. */
    void send(ByteBuffer bytes) throws IOException;

    /**
     * Reads exactly so many bytes, into a new heap buffer of that size.
     *
     * @throws EOFException if the connection is closed before
     */
    ByteBuffer receive(int count) throws IOException;
}
