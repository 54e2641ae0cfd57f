package jp.launcher.internal;

/** The job cannot start. The message is the one line that the user sees. */
public final class LaunchException extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int USAGE = 2;

    private final int status;

    private LaunchException(int status, String message) {
        super(message);
        this.status = status;
    }

    public static LaunchException usage(String message) {
        return new LaunchException(USAGE, message);
    }

    public static LaunchException failure(String message) {
        return new LaunchException(1, message);
    }

    public static LaunchException withStatus(int status, String message) {
        return new LaunchException(status, message);
    }

    public boolean isUsage() {
        return status == USAGE;
    }

    public int status() {
        return status;
    }
}
