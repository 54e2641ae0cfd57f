package jp.internal.team.step;

/** A node's message is of another call than this node has made. */
public final class CallMismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final int node;
    public final long call;

    CallMismatch(int node, long call) {
        super(null, null, false, false);
        this.node = node;
        this.call = call;
    }
}
