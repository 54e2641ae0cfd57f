package karmi.reference.spi.cache;

/** Carries invalidations from a home to its readers. */
public interface Invalidator {
    /**
     * Starts to tell the round's readers, and confirms each once its {@link CacheProtocol.Replica#invalidate} has returned for this very
     * round. It must not block beyond the round's end. A reader that it cannot reach is waited out.
     */
    void send(InvalidationRound round);
}
