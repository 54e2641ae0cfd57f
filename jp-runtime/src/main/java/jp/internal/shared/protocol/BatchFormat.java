package jp.internal.shared.protocol;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link MessageBatch} as it travels: one {@code byte[]}, or an {@code Object[]} of that and the objects in its patches. As a
 * graph of objects, batches would keep the JIT busy with the serializer for seconds, on the cores that the program's loops want.
 */
@SuppressWarnings("EnumOrdinal") // Both ends run the same build.
public final class BatchFormat {
    private static final Message.Kind[] KINDS = Message.Kind.values();

    private static final List<Class<?>> TYPES = List.of(
            double.class, long.class, int.class, float.class, short.class, char.class, byte.class, boolean.class);

    /** In bytes, for each of the {@link #TYPES}. */
    private static final int[] WIDTHS = {8, 8, 4, 4, 2, 2, 1, 1};

    // In place of an index of a type.
    private static final int REFERENCES = -1;
    private static final int NO_PATCH = -2;

    /** In place of the id of a row, which is positive. */
    private static final long NO_ROW = 0;

    /** An id, a length, and two places among the parts. */
    private static final int REFERENCE_BYTES = Long.BYTES + 3 * Integer.BYTES;

    private static final int NO_BITS = -1;
    private static final int BATCH_BYTES = 2 * Long.BYTES + 1 + Integer.BYTES;
    private static final int MESSAGE_BYTES = 2 + Long.BYTES + 4 * Integer.BYTES;

    private BatchFormat() {}

    public static Object encode(MessageBatch batch) {
        int size = BATCH_BYTES;
        for (Message message : batch.messages()) {
            size = Math.addExact(size, sizeOf(message));
        }
        ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        out.putLong(batch.acknowledged()).put((byte) (batch.missing() ? 1 : 0)).putLong(batch.skipped());
        out.putInt(batch.messages().size());
        List<@Nullable Object> parts = new ArrayList<>();
        parts.add(out.array());
        for (Message message : batch.messages()) {
            write(message, out, parts);
        }
        return parts.size() == 1 ? out.array() : parts.toArray();
    }

    private static int sizeOf(Message message) {
        long[] bits = bitsOf(message);
        int type = typeOf(message);
        return MESSAGE_BYTES
                + (bits == null ? 0 : bits.length * Long.BYTES)
                + lengthOf(message) * (type < 0 ? REFERENCE_BYTES : WIDTHS[type]);
    }

    private static long @Nullable [] bitsOf(Message message) {
        return message.patch() == null ? message.sharers() : message.patch().mask();
    }

    private static int typeOf(Message message) {
        Patch patch = message.patch();
        if (patch == null) {
            return NO_PATCH;
        }
        return patch.values() instanceof Object[]
                ? REFERENCES
                : TYPES.indexOf(patch.values().getClass().getComponentType());
    }

    private static int lengthOf(Message message) {
        return message.patch() == null ? 0 : Array.getLength(message.patch().values());
    }

    private static void write(Message message, ByteBuffer out, List<@Nullable Object> parts) {
        long[] bits = bitsOf(message);
        int type = typeOf(message);
        out.put((byte) message.kind().ordinal()).put((byte) type).putLong(message.array());
        out.putInt(message.block()).putInt(message.node());
        out.putInt(bits == null ? NO_BITS : bits.length).putInt(lengthOf(message));
        for (int word = 0; bits != null && word < bits.length; word++) {
            out.putLong(bits[word]);
        }
        Patch patch = message.patch();
        if (patch != null && type == REFERENCES) {
            writeReferences((Object[]) patch.values(), out, parts);
        } else if (patch != null) {
            transfer(out, patch.values(), type, true);
        }
    }

    /** The rows of a matrix have one type and one site, so those go among the parts only when they change. */
    private static void writeReferences(@Nullable Object[] values, ByteBuffer out, List<@Nullable Object> parts) {
        int type = 0;
        int site = 0;
        for (Object value : values) {
            if (value instanceof ArrayName row) {
                type = row.type().equals(parts.get(type)) ? type : append(parts, row.type());
                site = row.site().equals(parts.get(site)) ? site : append(parts, row.site());
                out.putLong(row.id()).putInt(row.length()).putInt(type).putInt(site);
            } else {
                out.putLong(NO_ROW).putInt(0).putInt(append(parts, value)).putInt(0);
            }
        }
    }

    private static int append(List<@Nullable Object> parts, @Nullable Object value) {
        parts.add(value);
        return parts.size() - 1;
    }

    private static Object[] readReferences(ByteBuffer in, int count, Object[] parts) {
        Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            long id = in.getLong();
            int length = in.getInt();
            Object first = parts[in.getInt()];
            Object second = parts[in.getInt()];
            values[i] = id == NO_ROW ? first : new ArrayName(id, (Class<?>) first, length, (String) second);
        }
        return values;
    }

    public static MessageBatch decode(Object encoded) {
        Object[] parts = encoded instanceof Object[] several ? several : new Object[] {encoded};
        ByteBuffer in = ByteBuffer.wrap((byte[]) parts[0]).order(ByteOrder.LITTLE_ENDIAN);
        MessageBatch batch = new MessageBatch(in.getLong(), in.get() != 0, in.getLong(), new ArrayList<>());
        for (int left = in.getInt(); left > 0; left--) {
            batch.messages().add(read(in, parts));
        }
        return batch;
    }

    private static Message read(ByteBuffer in, Object[] parts) {
        Message.Kind kind = KINDS[in.get()];
        int type = in.get();
        long array = in.getLong();
        int block = in.getInt();
        int node = in.getInt();
        int words = in.getInt();
        int length = in.getInt();
        long[] bits = words == NO_BITS ? null : new long[words];
        for (int word = 0; bits != null && word < words; word++) {
            bits[word] = in.getLong();
        }
        if (type == NO_PATCH) {
            return new Message(kind, array, block, node, null, bits);
        }
        Object values =
                type == REFERENCES ? readReferences(in, length, parts) : Array.newInstance(TYPES.get(type), length);
        if (type != REFERENCES) {
            transfer(in, values, type, false);
        }
        return new Message(kind, array, block, node, new Patch(bits, values), null);
    }

    /** Copies all of an array to or from the buffer. */
    private static void transfer(ByteBuffer buffer, Object array, int type, boolean put) {
        int end = buffer.position() + Array.getLength(array) * WIDTHS[type];
        Object unused;
        if (array instanceof double[] values) {
            unused = put
                    ? buffer.asDoubleBuffer().put(values)
                    : buffer.asDoubleBuffer().get(values);
        } else if (array instanceof long[] values) {
            unused = put
                    ? buffer.asLongBuffer().put(values)
                    : buffer.asLongBuffer().get(values);
        } else if (array instanceof int[] values) {
            unused = put
                    ? buffer.asIntBuffer().put(values)
                    : buffer.asIntBuffer().get(values);
        } else if (array instanceof float[] values) {
            unused = put
                    ? buffer.asFloatBuffer().put(values)
                    : buffer.asFloatBuffer().get(values);
        } else if (array instanceof short[] values) {
            unused = put
                    ? buffer.asShortBuffer().put(values)
                    : buffer.asShortBuffer().get(values);
        } else if (array instanceof char[] values) {
            unused = put
                    ? buffer.asCharBuffer().put(values)
                    : buffer.asCharBuffer().get(values);
        } else if (array instanceof byte[] values) {
            unused = put ? buffer.put(values) : buffer.get(values);
        } else {
            boolean[] values = (boolean[]) array;
            for (int i = 0; i < values.length; i++) {
                if (put) {
                    buffer.put((byte) (values[i] ? 1 : 0));
                } else {
                    values[i] = buffer.get() != 0;
                }
            }
        }
        buffer.position(end);
    }
}
