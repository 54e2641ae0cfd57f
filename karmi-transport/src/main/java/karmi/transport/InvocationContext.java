package karmi.transport;

import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;

/**
 * The caller's side of one call. It belongs to the thread that got it, until {@link #closeReceiveResult} returns or
 * {@link #abandon} is called.
 *
 * <pre>{@code
 * InvocationContext call = reference.getContext(ADD);
 * Throwable thrown;
 * try {
 *     call.openSendCall();
 *     call.writeInt(amount);
 *     call.closeSendCall();
 *     if (call.openReceiveResult()) {
 *         long total = call.readLong();
 *         call.closeReceiveResult();
 *         return total;
 *     }
 *     thrown = call.readException();
 *     call.closeReceiveResult();
 * } catch (Throwable failure) {
 *     call.abandon();
 *     throw failure;
 * }
 * throw thrown;
 * }</pre>
 *
 * <p>Any step can throw {@link CallException}. An argument that cannot be copied makes {@code writeObject} throw {@link
 * karmi.serial.CopyException}, and the method does not run. If the server fails to write a large result after part of
 * it was sent, {@code readObject} throws what {@link #readException} would have returned.
 */
public interface InvocationContext extends ValueOutput, ValueInput {
    /** Starts the request. The arguments follow. */
    void openSendCall();

    /** Sends the rest of the request, with the thread's interrupt flag. */
    void closeSendCall();

    /**
     * Waits for the reply. Meanwhile this thread runs the calls that come back to it, and passes interrupts on.
     *
     * @return whether a result follows; if not, an exception does
     */
    boolean openReceiveResult();

    /** Reads what the method threw. Its stack trace has the server's frames, then the caller's. */
    Throwable readException();

    /** Ends the call and frees the context. */
    void closeReceiveResult();

    /**
     * Ends a call of which any step threw, and frees the context. If the whole request was sent, this waits for the
     * method to end, because a thread is in one place at a time.
     */
    void abandon();
}
