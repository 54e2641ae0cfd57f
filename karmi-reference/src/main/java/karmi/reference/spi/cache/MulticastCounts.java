package karmi.reference.spi.cache;

/**
 * What a member has done as a home.
 *
 * @param multicasts the datagrams for the group
 * @param acknowledged the copies that a datagram showed to be invalid, before any call did
 * @param gaps the negative acknowledgements that it received
 * @param repairs the datagrams that it sent again, each to one reader
 * @param timeouts the readers that it called after waiting for their datagrams
 * @param calls the readers that it called at once
 */
public record MulticastCounts(long multicasts, long acknowledged, long gaps, long repairs, long timeouts, long calls) {
    public static final MulticastCounts NONE = new MulticastCounts(0, 0, 0, 0, 0, 0);
}
