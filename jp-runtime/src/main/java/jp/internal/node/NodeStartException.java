package jp.internal.node;

/** The job cannot start. The message is the one line that the user sees. */
public final class NodeStartException extends Exception {
    private static final long serialVersionUID = 1L;

    public static final int FAILURE = 1;
    static final int USAGE = 2;

    /** The job's exit status. */
    final int status;

    NodeStartException(String message) {
        this(FAILURE, message);
    }

    NodeStartException(int status, String message) {
        super(message);
        this.status = status;
    }
}
