package karmi.rmi.internal.cache;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.cache.CopyOffer;
import karmi.transport.Operation;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * The skeleton by which a reader asks for a copy. The call goes to the object itself, so it needs the same port and socket
 * factory as any other. The request is the reader's name, its stamp and the largest size. The reply is an {@link CopyOffer}, with
 * the state last: a reader that cannot decode that still learns that it has a lease to give up.
 */
public final class FetchSkeleton implements ReadOnlySkeleton {
    public static final String NAME = "a copy of the object";
    static final Operation OPERATION = new Operation(NAME);

    /** By their numbers in a reply. */
    static final List<CopyOffer.Kind> KINDS =
            List.of(CopyOffer.Kind.COPY, CopyOffer.Kind.RENEWAL, CopyOffer.Kind.BUSY, CopyOffer.Kind.NONE);

    /** @param reads the operations that may run on it */
    @SuppressWarnings({"ArrayRecordComponent", "serial"}) // It is only a message.
    record State(
            Class<?> type,
            String signature,
            String[] reads,
            @Nullable Object[] values) implements Serializable {}

    @Override
    public void dispatch(@Nullable Object target, ServerContext call) {
        long reader = call.readLong();
        long stamp = call.readLong();
        long mostBytes = call.readLong();
        call.closeReceiveCall();
        CachedExport cached = target instanceof CachedExport.GuardedCall guarded ? guarded.cached() : null;
        // An object that is not cached gives no more hints, so its reader needs no other reason to stop asking.
        CopyOffer offer = cached == null ? CopyOffer.BUSY : cached.offer(reader, stamp, mostBytes);
        call.openSendResult();
        call.writeInt(KINDS.indexOf(offer.kind()));
        call.writeLong(offer.stamp());
        call.writeLong(offer.leaseNanos());
        call.writeLong(offer.bytes());
        if (offer.kind() == CopyOffer.Kind.COPY) {
            Objects.requireNonNull(cached).writeState(offer, call);
        }
        call.closeSendResult();
    }
}
