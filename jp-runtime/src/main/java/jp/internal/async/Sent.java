package jp.internal.async;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that were sent to one node and have not ended. Whoever takes one out ends it, so none ends twice. */
final class Sent {
    private final Map<Long, Pending<?>> byNumber = new LinkedHashMap<>();
    private long lastNumber;

    /** Numbers the requests among the parcels. */
    synchronized void addAll(List<Parcel> batch) {
        for (Parcel parcel : batch) {
            if (parcel instanceof Request request) {
                request.number = ++lastNumber;
                byNumber.put(request.number, Objects.requireNonNull(request.pending));
            }
        }
    }

    synchronized long lastNumber() {
        return lastNumber;
    }

    synchronized @Nullable Pending<?> oldest() {
        return byNumber.isEmpty() ? null : byNumber.values().iterator().next();
    }

    private synchronized @Nullable Pending<?> take(long number) {
        return byNumber.remove(number);
    }

    void end(Outcome outcome) {
        Pending<?> pending = take(outcome.number);
        if (pending != null) {
            pending.end(outcome);
        }
    }

    void fail(long number, Failure failure) {
        Pending<?> pending = take(number);
        if (pending != null) {
            pending.fail(failure);
        }
    }

    /** In the order in which they were sent. */
    synchronized void failAll(Failure failure) {
        byNumber.values().forEach(pending -> pending.fail(failure));
        byNumber.clear();
    }
}
