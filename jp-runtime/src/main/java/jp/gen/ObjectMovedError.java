package jp.gen;

import jp.lang.RemoteError;

/** A node's answer to a call whose target is not there. The call has not run, and its handle makes it again. */
public final class ObjectMovedError extends RemoteError {
    private static final long serialVersionUID = 1L;

    private final int node;
    private final long moves;

    /** Takes the latest location that this node knows, or negative numbers. */
    public ObjectMovedError(int node, long moves) {
        super("The object is not on the node that was called");
        this.node = node;
        this.moves = moves;
    }

    public int node() {
        return node;
    }

    public long moves() {
        return moves;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It changes nothing.
    public Throwable fillInStackTrace() {
        return this;
    }
}
