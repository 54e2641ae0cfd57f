package jp.internal.async.outcome;

import java.util.Arrays;
import jp.internal.cluster.Job;
import jp.internal.values.ByteChunks;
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
        ByteChunks sink = new ByteChunks();
        Encoder encoder = job.endpoint().cluster().newEncoder(job.peer(to));
        encoder.begin(sink);
        for (Object value : values) {
            encoder.writeObject(value);
        }
        sink.flush(encoder.end());
        return new SealedValues(job.node(), to, values.length, sink.toArray());
    }

    /**
     * Only once, since each reference among them was lent once.
     *
     * @throws CopyException if a value cannot be read
     */
    public @Nullable Object[] open(Job job) {
        Decoder decoder = job.endpoint().cluster().newDecoder(job.peer(from));
        decoder.begin(ByteChunks.sourceOf(chunks));
        @Nullable Object[] values = new Object[count];
        Arrays.setAll(values, index -> decoder.readObject());
        Runnable last = decoder.end();
        if (last != null) {
            last.run();
        }
        return values;
    }
}
