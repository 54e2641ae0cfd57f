package jp.internal.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.serial.ObjectPolicy;
import karmi.serial.SerialSettings;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;

/**
 * A value as a call would send it. Copying this runs no code of the program's.
 *
 * @param references the remote objects and shared arrays that the value reaches
 */
@SuppressWarnings("ArrayRecordComponent") // See hasSameBytes.
public record SerializedValue(byte[][] chunks, Object[] references) {

    private static final SerialSettings SETTINGS =
            SerialSettings.of("this node", "this node").withCompression(SerialSettings.Compression.OFF);

    /** Writes a reference as its place in a list. */
    private record ListingPolicy(List<Object> references) implements ObjectPolicy {
        @Override
        public Treatment treatmentOf(Class<?> type) {
            return CopyPolicy.INSTANCE.treatmentOf(type);
        }

        @Override
        public Object replace(Object value) {
            return CopyPolicy.INSTANCE.replace(value);
        }

        @Override
        public void writeReference(Object value, ValueOutput out) {
            out.writeInt(references.size());
            references.add(value);
        }

        @Override
        public Object readReference(ValueInput in) {
            return references.get(in.readInt());
        }
    }

    public static SerializedValue of(Object value) {
        List<Object> references = new ArrayList<>();
        ByteChunks sink = new ByteChunks();
        Encoder encoder = new Encoder(new ListingPolicy(references), SETTINGS);
        encoder.begin(sink);
        encoder.writeObject(value);
        sink.flush(encoder.end());
        return new SerializedValue(sink.toArray(), references.toArray());
    }

    /** Makes a copy of the value. */
    public Object read() {
        Decoder decoder = new Decoder(new ListingPolicy(Arrays.asList(references)), SETTINGS);
        decoder.begin(ByteChunks.sourceOf(chunks));
        Object value = Objects.requireNonNull(decoder.readObject());
        Runnable rest = decoder.end();
        if (rest != null) {
            rest.run();
        }
        return value;
    }

    /** Whether both were written from the same state, with the very same references. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasSameBytes(SerializedValue other) {
        return Arrays.deepEquals(chunks, other.chunks)
                && Arrays.equals(references, other.references, (one, another) -> one == another ? 0 : 1);
    }
}
