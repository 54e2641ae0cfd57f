package jp.internal.placement.planner;

/**
 * What an object's home is to do with it.
 *
 * @param mostBytes the size above which it stays
 */
public record MoveOrder(Kind kind, long id, int from, int to, long mostBytes) {
    public enum Kind {
        /** Only find out whether it could move. A group starts moving once all of it can. */
        INSPECT,
        MOVE,
        /** Move an object that is mostly in use, which takes waiting for its running calls. */
        SEND_BACK
    }
}
