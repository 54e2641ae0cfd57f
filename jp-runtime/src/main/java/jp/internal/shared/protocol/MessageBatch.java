package jp.internal.shared.protocol;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one node tells another at a time. Batches may be lost, repeated or overtake each other. The messages are packed into two
 * arrays: as objects they would get generated codecs, which keep the JIT from the program's own loops for seconds.
 *
 * @param acknowledged how many of the receiver's messages the sender has applied
 * @param missing whether the sender knows of later ones, which it wants again
 * @param skipped how many of the sender's messages come before these
 * @param words for each message its numbers, and then its patch's mask or its sharers
 * @param values for each message its patch's values, or null
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"
}) // Batches are never compared, and both ends run the same build.
public record MessageBatch(
        long acknowledged,
        boolean missing,
        long skipped,
        long[] words,
        @Nullable Object[] values) {
    private static final Message.Kind[] KINDS = Message.Kind.values();
    private static final int NUMBERS = 3;
    private static final int NO_BITS = -1;

    static MessageBatch of(long acknowledged, boolean missing, long skipped, List<Channel.Queued> messages) {
        int length = 0;
        for (Channel.Queued queued : messages) {
            long[] bits = bitsOf(queued.message());
            length += NUMBERS + (bits == null ? 0 : bits.length);
        }
        LongBuffer words = LongBuffer.allocate(length);
        @Nullable Object[] values = new Object[messages.size()];
        for (int i = 0; i < values.length; i++) {
            Message message = messages.get(i).message();
            long[] bits = bitsOf(message);
            words.put(message.array())
                    .put(pair(message.block(), message.node()))
                    .put(pair(message.kind().ordinal(), bits == null ? NO_BITS : bits.length));
            if (bits != null) {
                words.put(bits);
            }
            values[i] = message.patch() == null ? null : message.patch().values();
        }
        return new MessageBatch(acknowledged, missing, skipped, words.array(), values);
    }

    private static long @Nullable [] bitsOf(Message message) {
        return message.patch() == null ? message.sharers() : message.patch().mask();
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    public List<Message> messages() {
        List<Message> messages = new ArrayList<>(values.length);
        LongBuffer in = LongBuffer.wrap(words);
        for (Object value : values) {
            long array = in.get();
            long place = in.get();
            long shape = in.get();
            long[] bits = (int) shape == NO_BITS ? null : new long[(int) shape];
            if (bits != null) {
                in.get(bits);
            }
            messages.add(new Message(
                    KINDS[(int) (shape >>> Integer.SIZE)],
                    array,
                    (int) (place >>> Integer.SIZE),
                    (int) place,
                    value == null ? null : new Patch(bits, value),
                    value == null ? bits : null));
        }
        return messages;
    }
}
