package jp.internal.profile;

import karmi.reference.spi.CallMeter;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/** One request and its reply. It is counted when it begins, so that a call which never returns shows too. */
final class RoundTripMeter extends CallMeter {
    private final int node;
    private final @Nullable CallSiteCounters site;
    private long began;

    /** How many calls it is known to have carried. */
    private long calls;

    private RoundTripMeter(int node, @Nullable CallSiteCounters site) {
        this.node = node;
        this.site = site;
    }

    /** @param site null for the runtime's own traffic */
    static void begin(InvocationContext call, int node, @Nullable CallSiteCounters site) {
        RoundTripMeter trip = new RoundTripMeter(node, site);
        NodeCounters.peer(node).trips.increment();
        if (site != null) {
            trip.began = site.opened(node);
        }
        trip.attachTo(call);
    }

    @Override
    public void carried(String operation, int times) {
        calls += times;
        if (site != null) {
            site.carries(operation);
        }
    }

    @Override
    public void ended() {
        if (site != null) {
            site.closed(node, began, sent + received, Math.max(0, calls - 1));
        }
        NodeCounters.Peer peer = NodeCounters.peer(node);
        peer.sent.add(sent);
        peer.received.add(received);
    }
}
