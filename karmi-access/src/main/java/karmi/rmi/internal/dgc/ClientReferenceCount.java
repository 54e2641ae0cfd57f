package karmi.rmi.internal.dgc;

/**
 * Whether clients refer to one object. They report their stubs a moment after getting them, so a stub that was sent counts
 * too: until it is reported, or for as long as a lease.
 */
public final class ClientReferenceCount {
    private int clients;
    private long underWay;
    private long lastSent;

    /** Whether a stub was made for a client and has not been sent, as for a result that stays inside a batch. */
    private boolean offered;

    /** If there are no holders, counts one until a stub is sent or reported, or for as long as a lease. */
    public void offer(long now) {
        if (clients == 0 && underWay == 0) {
            offered = true;
            lastSent = now;
        }
    }

    public boolean change(int moreClients, int moreUnderWay, long now, long leaseNanos) {
        clients += moreClients;
        if (moreUnderWay > 0) {
            lastSent = now;
        }
        underWay = now - lastSent > leaseNanos ? 0 : Math.max(0, underWay + moreUnderWay);
        boolean held = clients > 0 || underWay > 0;
        offered &= !held && now - lastSent <= leaseNanos;
        return held || offered;
    }
}
