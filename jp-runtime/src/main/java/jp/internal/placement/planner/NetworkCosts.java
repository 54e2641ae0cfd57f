package jp.internal.placement.planner;

/** Round figures for a cluster's network. */
public final class NetworkCosts {
    static final long SECOND = 1_000_000_000;

    /** A round trip. */
    public static final long MESSAGE = 20_000;

    /** A move of an empty object: the order, the move, and the detours of its callers. */
    static final long MOVE = 10 * MESSAGE;

    /** Each byte of a move. */
    static final long BYTE = 10;

    private NetworkCosts() {}
}
