package jp.internal.async.outcome;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.Calls;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Why calls are given up. Those of one method share their error, since a whole queue of errors would not fit the heap. */
public final class AsyncFailure {
    private final boolean mayHaveRun;
    private final String reason;
    private final @Nullable Throwable cause;
    private final Map<String, RemoteError> byOperation = new ConcurrentHashMap<>();

    private AsyncFailure(boolean mayHaveRun, String reason, @Nullable Throwable cause) {
        this.mayHaveRun = mayHaveRun;
        this.reason = reason;
        this.cause = cause;
    }

    /** The reason is a sentence without its full stop, here and below. */
    public static AsyncFailure notRun(String reason, @Nullable Throwable cause) {
        return new AsyncFailure(false, reason, cause);
    }

    public static AsyncFailure inDoubt(String reason, @Nullable Throwable cause) {
        return new AsyncFailure(true, reason, cause);
    }

    public RemoteError errorOf(String operation) {
        return byOperation.computeIfAbsent(operation, name -> errorFor("The asynchronous call of " + titleOf(name)));
    }

    /** A new error, whose sentence starts with the subject. */
    public RemoteError errorFor(String subject) {
        String fate = mayHaveRun ? " may have run: " : " has not run: ";
        return error(subject + fate + reason + (reason.endsWith(".") ? "" : "."), cause, mayHaveRun);
    }

    public boolean mayHaveRun() {
        return mayHaveRun;
    }

    /** Without a stack trace, since the thread that happens to make it has nothing to do with the call. */
    public static RemoteError error(String message, @Nullable Throwable cause, boolean mayHaveRun) {
        RemoteError error = new RemoteError(message, cause, mayHaveRun);
        error.setStackTrace(new StackTraceElement[0]);
        return error;
    }

    public AsyncOutcome outcomeOf(String operation) {
        AsyncOutcome outcome = new AsyncOutcome(true, errorOf(operation));
        outcome.abandoned = true;
        outcome.failure = this;
        return outcome;
    }

    /** Makes {@code Worker.solve} of {@code app.Worker#solve(I)V}. */
    public static String titleOf(String operation) {
        String method = operation.substring(0, operation.indexOf('('));
        return method.substring(method.lastIndexOf('.') + 1)
                .replace(Calls.SEPARATOR, '.')
                .replace('$', '.');
    }
}
