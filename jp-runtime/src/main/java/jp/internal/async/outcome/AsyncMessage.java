package jp.internal.async.outcome;

/** What a sender carries: an {@code AsyncRequest} or an {@link AsyncOutcome}. */
public abstract class AsyncMessage {
    /** What a call takes without its arguments. */
    private static final int CALL_BYTES = 128;

    /** Names the call among those that its origin has sent to this peer. */
    public long number;

    /** About how many bytes it takes. */
    public long weight = CALL_BYTES;
}
