package jp.internal.profile;

import karmi.reference.spi.CallMeter;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.Nullable;

/** One request and its reply. It is counted when it begins, so that a call which never returns shows too. */
final class RoundTripMeter extends CallMeter {
    private final NodeCounters.Peer peer;
    private final int node;
    private final @Nullable CallSiteCounters site;
    private long began;

    /** How many calls it is known to have carried. */
    private long calls;

    private RoundTripMeter(NodeCounters.Peer peer, int node, @Nullable CallSiteCounters site) {
        this.peer = peer;
        this.node = node;
        this.site = site;
    }

    /** @param site null for the runtime's own traffic */
    static void begin(NodeCounters counters, InvocationContext call, int node, @Nullable CallSiteCounters site) {
        RoundTripMeter trip = new RoundTripMeter(counters.peer(node), node, site);
        trip.peer.trips.increment();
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
        peer.sent.add(sent);
        peer.received.add(received);
    }
}
