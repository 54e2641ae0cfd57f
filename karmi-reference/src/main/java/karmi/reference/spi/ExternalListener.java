package karmi.reference.spi;

import karmi.reference.internal.call.Hosting;

/** Where links arrive that no listener of the endpoint has accepted. See {@link Hosting#admit}. */
public interface ExternalListener {
    /** While it is not, the sessions that came by it are ended once they are idle, so their clients look again. */
    boolean isOpen();
}
