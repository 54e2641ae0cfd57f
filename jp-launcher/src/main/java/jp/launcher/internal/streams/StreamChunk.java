package jp.launcher.internal.streams;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import jp.spi.control.ControlLink;

/**
 * Some bytes of one stream, as they travel on a link.
 *
 * @param stream the descriptor's number, or {@link #END}
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are only passed on.
record StreamChunk(int stream, byte[] bytes) {
    static final int INPUT = 0;
    static final int OUTPUT = 1;
    static final int ERROR = 2;

    /** Nothing follows on this link. One that closes without this has lost bytes. */
    static final int END = 3;

    /** With its header, it fits one record of TLS. */
    static final int LARGEST = 16_000;

    static StreamChunk of(int stream, byte[] buffer, int count) {
        return new StreamChunk(stream, Arrays.copyOf(buffer, count));
    }

    static StreamChunk empty(int stream) {
        return new StreamChunk(stream, new byte[0]);
    }

    static StreamChunk receive(ControlLink link) throws IOException {
        int stream = link.input().readByte();
        byte[] bytes = new byte[link.input().readInt()];
        link.input().readFully(bytes);
        return new StreamChunk(stream, bytes);
    }

    void send(ControlLink link) throws IOException {
        DataOutputStream out = link.output();
        synchronized (out) {
            out.writeByte(stream);
            out.writeInt(bytes.length);
            out.write(bytes);
            out.flush();
        }
    }
}
