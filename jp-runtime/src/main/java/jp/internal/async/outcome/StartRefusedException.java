package jp.internal.async.outcome;

/** Says that a start cannot be made. */
public final class StartRefusedException extends Exception {
    private static final long serialVersionUID = 1L;

    public final transient AsyncFailure failure;

    public StartRefusedException(AsyncFailure failure) {
        super(null, null, false, false);
        this.failure = failure;
    }
}
