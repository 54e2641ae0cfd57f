package jp.internal.async;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import org.jspecify.annotations.Nullable;

/** The calls that were sent to one node and have not ended. Whoever takes one out ends it, so none ends twice. */
final class SentCalls {
    private final Map<Long, PendingCall<?>> byNumber = new LinkedHashMap<>();
    private long lastNumber;

    /** Numbers the requests among the messages. */
    synchronized void addAll(List<AsyncMessage> batch) {
        for (AsyncMessage message : batch) {
            if (message instanceof AsyncRequest request) {
                request.number = ++lastNumber;
                if (request.pending != null) {
                    byNumber.put(request.number, request.pending);
                }
            }
        }
    }

    synchronized long lastNumber() {
        return lastNumber;
    }

    synchronized @Nullable PendingCall<?> oldest() {
        return byNumber.isEmpty() ? null : byNumber.values().iterator().next();
    }

    synchronized @Nullable PendingCall<?> take(long number) {
        return byNumber.remove(number);
    }

    void end(AsyncOutcome outcome) {
        PendingCall<?> pending = take(outcome.number);
        if (pending != null) {
            pending.end(outcome);
        }
    }

    void fail(long number, AsyncFailure failure) {
        PendingCall<?> pending = take(number);
        if (pending != null) {
            pending.fail(failure);
        }
    }

    /** In the order in which they were sent. */
    synchronized void failAll(AsyncFailure failure) {
        byNumber.values().forEach(pending -> pending.fail(failure));
        byNumber.clear();
    }
}
