package jp.internal.async;

/** What a courier carries: a {@link Request} or an {@link Outcome}. */
abstract class Parcel {
    /** Names the call among those that its origin has sent to this peer. */
    long number;

    /** About how many bytes it takes. */
    long weight = Budget.CALL_BYTES;
}
