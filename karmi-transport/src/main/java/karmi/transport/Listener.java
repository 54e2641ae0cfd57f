package karmi.transport;

/** Where an endpoint accepts the links of one technology. */
public interface Listener extends AutoCloseable {
    /** What a peer gives to {@link Technology#connect}: the scheme, a colon, and more text without spaces or commas. */
    String address();

    /** Stops accepting. The links that were accepted stay open. */
    @Override
    void close();
}
