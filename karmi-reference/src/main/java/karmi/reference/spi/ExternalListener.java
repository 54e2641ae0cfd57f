package karmi.reference.spi;

/** Where links arrive that no listener of the endpoint has accepted. See {@link EndpointControl#accept}. */
public interface ExternalListener {
    /** While it is not, the sessions that came by it are ended once they are idle, so their clients look again. */
    boolean isOpen();
}
