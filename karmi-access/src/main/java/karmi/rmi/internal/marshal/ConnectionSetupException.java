package karmi.rmi.internal.marshal;

import java.io.IOException;

/** A socket factory has failed, or a server has taken a connection and stayed silent. The JDK tells both from a refusal. */
public final class ConnectionSetupException extends IOException {
    private static final long serialVersionUID = 1L;

    public ConnectionSetupException(Exception cause) {
        super(
                cause instanceof IOException && cause.getMessage() != null ? cause.getMessage() : cause.toString(),
                cause);
    }
}
