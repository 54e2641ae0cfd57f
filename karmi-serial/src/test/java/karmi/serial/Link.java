package karmi.serial;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** One direction of a connection, in memory. */
final class Link {
    static final SerialSettings SENDER =
            SerialSettings.of("node 0", "node 1").withCompression(SerialSettings.Compression.OFF);
    static final SerialSettings RECEIVER = SerialSettings.of("node 1", "node 0");

    /** What a transport throws when a message has no more chunks. */
    static final class NoMoreChunks extends RuntimeException {}

    final Encoder encoder;
    final Decoder decoder;
    final Deque<byte[]> chunks = new ArrayDeque<>();

    private final ByteBuffer buffer;

    Link() {
        this(64 * 1024);
    }

    Link(int chunkSize) {
        this(chunkSize, TestPolicy.INSTANCE, SENDER, RECEIVER);
    }

    Link(int chunkSize, ObjectPolicy policy, SerialSettings sender, SerialSettings receiver) {
        buffer = ByteBuffer.allocate(chunkSize);
        encoder = new Encoder(policy, sender);
        decoder = new Decoder(policy, receiver);
    }

    /** Sends one message as a transport would, and gives the bytes now under way. */
    long send(Object... values) {
        encoder.begin(new Sink());
        try {
            for (Object value : values) {
                encoder.writeObject(value);
            }
            queue(encoder.end());
        } catch (RuntimeException e) {
            ByteBuffer last = encoder.abort();
            if (last != null) {
                queue(last);
            }
            throw e;
        }
        return chunks.stream().mapToLong(chunk -> chunk.length).sum();
    }

    Object[] receive(int count) {
        decoder.begin(source());
        Object[] values = new Object[count];
        try {
            Arrays.setAll(values, i -> decoder.readObject());
            Runnable rest = decoder.end();
            if (rest != null) {
                rest.run();
            }
        } catch (CopyException e) {
            decoder.discard();
            throw e;
        }
        return values;
    }

    @SuppressWarnings("unchecked")
    <T> T pass(T value) {
        send(new Object[] {value});
        return (T) receive(1)[0];
    }

    void queue(ByteBuffer full) {
        byte[] chunk = new byte[full.position()];
        full.get(0, chunk);
        chunks.add(chunk);
    }

    ByteSource source() {
        return new ByteSource() {
            @Override
            public ByteBuffer open() {
                return next();
            }

            @Override
            public ByteBuffer next() {
                if (chunks.isEmpty()) {
                    throw new NoMoreChunks();
                }
                return ByteBuffer.wrap(chunks.remove());
            }
        };
    }

    private final class Sink implements ByteSink {
        @Override
        public ByteBuffer open() {
            return buffer.clear();
        }

        @Override
        public ByteBuffer flush(ByteBuffer full) {
            queue(full);
            return open();
        }
    }
}
