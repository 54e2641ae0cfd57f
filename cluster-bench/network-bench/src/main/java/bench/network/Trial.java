package bench.network;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import jp.internal.cluster.Job;
import karmi.reference.Peer;
import karmi.reference.spi.PeerControl;
import org.jspecify.annotations.Nullable;

/** Measures one pair of nodes: calls, and beside them the floor if its socket can be had. */
final class Trial {
    private static final List<Integer> SIZES = List.of(1 << 10, 16 << 10, 128 << 10, 1 << 20, Floor.LARGEST);

    private final Responder responder;
    private final @Nullable Floor floor;

    private Trial(Responder responder, @Nullable Floor floor) {
        this.responder = responder;
        this.floor = floor;
    }

    /** Without time for bandwidth, it leaves that out. */
    static NetworkReport.Pair run(Partners.Partner partner, long latencyNanos, long bandwidthNanos) throws IOException {
        Responder responder = Responder.on(partner.node());
        Peer peer = Job.current().peer(partner.node());
        String route = PeerControl.of(peer).route();
        String transport = route.substring(0, route.indexOf(':'));
        if (transport.equals("shm") && !PeerControl.of(peer).pollsMemory()) {
            // Its memory was short, and the link's socket carries the bytes.
            transport = "tcp";
        }
        Floor opened = null;
        String noSocket = null;
        try {
            opened = Floor.connect(responder.inviteToFloor(route));
        } catch (IOException e) {
            noSocket = e.getMessage();
        }
        try (Floor floor = opened) {
            Trial trial = new Trial(responder, floor);
            List<TripTimes> pings = trial.race(responder::ping, 0, latencyNanos);
            return new NetworkReport.Pair(
                    partner.node(),
                    partner.host(),
                    transport,
                    pings.get(0).latency(),
                    floor == null ? null : pings.get(1).latency(),
                    noSocket,
                    bandwidthNanos == 0 ? List.of() : trial.bandwidth(bandwidthNanos));
        }
    }

    private List<NetworkReport.Bandwidth> bandwidth(long nanos) throws IOException {
        List<NetworkReport.Bandwidth> rows = new ArrayList<>();
        for (int size : SIZES) {
            byte[] bytes = new byte[size];
            List<TripTimes> sent = race(() -> responder.take(bytes), size, nanos / SIZES.size());
            rows.add(new NetworkReport.Bandwidth(
                    size,
                    sent.get(0).rate(size),
                    floor == null ? null : sent.get(1).rate(size)));
        }
        return rows;
    }

    private List<TripTimes> race(TripTimes.Trip call, int size, long nanos) throws IOException {
        List<TripTimes> contenders = new ArrayList<>(List.of(new TripTimes(call)));
        Floor socket = floor;
        if (socket != null) {
            contenders.add(new TripTimes(() -> socket.send(size)));
        }
        TripTimes.race(contenders, nanos);
        return contenders;
    }
}
