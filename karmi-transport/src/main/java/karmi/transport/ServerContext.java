package karmi.transport;

import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;

/**
 * The server's side of one call. A skeleton reads the arguments, calls {@link #closeReceiveCall}, runs the method, and
 * writes the result between {@link #openSendResult} and {@link #closeSendResult}.
 */
public interface ServerContext extends ValueOutput, ValueInput {
    /** Ends the arguments. If the caller gave up while sending them, this throws, so that the method does not run. */
    void closeReceiveCall();

    /** Starts a normal reply. The result follows, if there is one. */
    void openSendResult();

    /** Sends the rest of the reply. The context must not be used afterwards. */
    void closeSendResult();
}
