package jp.internal.async.outcome;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@code AsyncReceiver}'s answer to a sender's delivery.
 *
 * @param credit what the requests of the next delivery may weigh
 * @param refusal why those that wait for credit must be given up, if they must
 * @param lost the numbers of calls whose outcomes could not be sent back
 */
@SuppressWarnings("ArrayRecordComponent") // Receipts are never compared.
public record DeliveryReceipt(long credit, @Nullable String refusal, long[] lost) {
    public static final long[] NONE_LOST = {};

    public Object toWire() {
        return refusal == null && lost.length == 0 ? (Object) credit : new @Nullable Object[] {credit, refusal, lost};
    }

    public static DeliveryReceipt fromWire(@Nullable Object wire) {
        if (wire instanceof Object[] parts) {
            return new DeliveryReceipt((Long) parts[0], (String) parts[1], (long[]) parts[2]);
        }
        return new DeliveryReceipt((Long) Objects.requireNonNull(wire), null, NONE_LOST);
    }
}
