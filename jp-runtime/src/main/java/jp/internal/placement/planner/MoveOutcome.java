package jp.internal.placement.planner;

/**
 * What came of an order.
 *
 * @param bytes the object's size, or as much of it as was seen
 * @param reason why it stays, for people
 */
public record MoveOutcome(Verdict verdict, long bytes, String reason) {
    public enum Verdict {
        DONE,
        BUSY,
        TOO_LARGE,
        /** A copy of its present fields would not be the same to the program, or could not be made. */
        UNFIT,
        /** It has been collected, or the program has moved it. */
        GONE
    }
}
