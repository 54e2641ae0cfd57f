package karmi.transport.udp.internal.protocol;

/** What one end knows of its link. Whether its own user has closed it is a separate matter. */
public enum StreamState {
    /** The client is waiting for the server's answer. */
    OPENING,
    OPEN,
    /** The peer has closed the link, and all that it wrote is here. */
    ENDED,
    /** The peer no longer knows the link. */
    GONE
}
