package jp.internal.async.outcome;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import jp.internal.cluster.Job;
import karmi.serial.ByteSink;
import karmi.serial.ByteSource;
import karmi.serial.CopyException;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Values that one node has written for another, and that the nodes in between pass on as bytes. So those load no class for them, run
 * no hook of theirs, and borrow none of their references.
 */
@SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
public record SealedValues(int from, int to, int count, byte[][] chunks) {
    private static final int CHUNK_BYTES = 2 << 10;

    /** Whether any node can read and write the value without running the program's code. */
    public static boolean isPlain(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || (value instanceof Number && value.getClass().getPackageName().equals("java.lang"));
    }

    /**
     * Writes values for a node.
     *
     * @throws CopyException if one cannot be written
     */
    public static SealedValues of(Job job, int to, @Nullable Object... values) {
        List<byte[]> chunks = new ArrayList<>();
        ByteSink sink = new ByteSink() {
            @Override
            public ByteBuffer open() {
                return ByteBuffer.allocate(CHUNK_BYTES);
            }

            @Override
            public ByteBuffer flush(ByteBuffer full) {
                byte[] chunk = new byte[full.position()];
                full.get(0, chunk);
                chunks.add(chunk);
                return full.clear();
            }
        };
        Encoder encoder = job.endpoint().cluster().newEncoder(job.peer(to));
        encoder.begin(sink);
        for (Object value : values) {
            encoder.writeObject(value);
        }
        sink.flush(encoder.end());
        return new SealedValues(job.node(), to, values.length, chunks.toArray(new byte[0][]));
    }

    /**
     * Only once, since each reference among them was lent once.
     *
     * @throws CopyException if a value cannot be read
     */
    public @Nullable Object[] open(Job job) {
        Iterator<ByteBuffer> rest = Stream.of(chunks).map(ByteBuffer::wrap).iterator();
        Decoder decoder = job.endpoint().cluster().newDecoder(job.peer(from));
        decoder.begin(new ByteSource() {
            @Override
            public ByteBuffer open() {
                return rest.next();
            }

            @Override
            public ByteBuffer next() {
                return rest.next();
            }
        });
        @Nullable Object[] values = new Object[count];
        Arrays.setAll(values, index -> decoder.readObject());
        Runnable last = decoder.end();
        if (last != null) {
            last.run();
        }
        return values;
    }
}
