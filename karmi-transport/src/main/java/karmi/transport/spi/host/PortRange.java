package karmi.transport.spi.host;

import java.io.IOException;
import java.net.BindException;

/** The ports that a listener may take. 0 and 0 mean any port. */
public record PortRange(int first, int last) {
    /** Takes one port, or throws {@link BindException} if it is in use. */
    public interface Binder<T> {
        T bind(int port) throws IOException;
    }

    public PortRange {
        if ((first != 0 || last != 0) && (first < 1 || first > last || last > 65_535)) {
            throw new IllegalArgumentException("The ports " + first + " to " + last
                    + " are no range within 1 to 65535; give 0 and 0 for any port");
        }
    }

    public boolean isAny() {
        return first == 0;
    }

    /** Tries the ports in order. If none is free, it throws what the last did. */
    public <T> T bindFirstFree(Binder<T> binder) throws IOException {
        for (int port = first; ; port++) {
            try {
                return binder.bind(port);
            } catch (BindException e) {
                if (port == last) {
                    throw e;
                }
            }
        }
    }
}
