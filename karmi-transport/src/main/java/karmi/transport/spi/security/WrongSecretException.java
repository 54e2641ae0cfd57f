package karmi.transport.spi.security;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The peer is there, and has another secret. Trying again is of no use. */
public final class WrongSecretException extends IOException {
    private static final long serialVersionUID = 1L;

    public WrongSecretException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
