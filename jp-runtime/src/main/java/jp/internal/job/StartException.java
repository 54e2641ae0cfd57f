package jp.internal.job;

/** The job cannot start. The message is the one line that the user sees. */
final class StartException extends Exception {
    private static final long serialVersionUID = 1L;

    StartException(String message) {
        super(message);
    }
}
