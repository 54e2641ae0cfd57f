package jp.internal.streams;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import jp.internal.job.Link;

/**
 * Some bytes of one stream, as they travel on a link.
 *
 * @param stream the descriptor's number, or {@link #END}
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are only passed on.
record Chunk(int stream, byte[] bytes) {
    static final int INPUT = 0;
    static final int OUTPUT = 1;
    static final int ERROR = 2;

    /** Nothing follows on this link. One that closes without this has lost bytes. */
    static final int END = 3;

    /** With its header, it fits one record of TLS. */
    static final int LARGEST = 16_000;

    static Chunk of(int stream, byte[] buffer, int count) {
        return new Chunk(stream, Arrays.copyOf(buffer, count));
    }

    static Chunk empty(int stream) {
        return new Chunk(stream, new byte[0]);
    }

    static Chunk receive(Link link) throws IOException {
        int stream = link.input().readByte();
        byte[] bytes = new byte[link.input().readInt()];
        link.input().readFully(bytes);
        return new Chunk(stream, bytes);
    }

    void send(Link link) throws IOException {
        DataOutputStream out = link.output();
        synchronized (out) {
            out.writeByte(stream);
            out.writeInt(bytes.length);
            out.write(bytes);
            out.flush();
        }
    }
}
