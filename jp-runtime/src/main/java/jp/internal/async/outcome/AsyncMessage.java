package jp.internal.async.outcome;

import jp.internal.async.StartedCallBudget;

/** What a courier carries: a {@code AsyncRequest} or an {@link AsyncOutcome}. */
public abstract class AsyncMessage {
    /** Names the call among those that its origin has sent to this peer. */
    public long number;

    /** About how many bytes it takes. */
    public long weight = StartedCallBudget.CALL_BYTES;
}
