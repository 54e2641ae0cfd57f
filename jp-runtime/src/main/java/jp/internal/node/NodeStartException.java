package jp.internal.node;

import jp.spi.control.ControlMessage;

/** The job cannot start. The message is the one line that the user sees. */
final class NodeStartException extends Exception {
    private static final long serialVersionUID = 1L;

    static final int USAGE = 2;

    /** The job's exit status. */
    final int status;

    NodeStartException(String message) {
        this(ControlMessage.FAILURE_STATUS, message);
    }

    NodeStartException(int status, String message) {
        super(message);
        this.status = status;
    }
}
