package karmi.rmi.internal.net;

import java.io.IOException;

/** Something listens on the port, but it does not answer as KaRMI does. */
public final class NotKarmiException extends IOException {
    static final String EXPLANATION = "what listens there does not speak KaRMI, or not this release's."
            + " If it has a socket factory, as for TLS, give getRegistry the matching one."
            + " If it is the JDK's RMI or rmiregistry, run this JVM with -Dkarmi.jrmp=true";

    private static final long serialVersionUID = 1L;

    NotKarmiException() {
        super(EXPLANATION);
    }
}
