package bench.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was measured. The components' names are the keys of the JSON, which leaves out what is null. */
record NetworkReport(String java, int nodes, String host, List<Pair> pairs, Collectives team) {
    /** The operations of a team with one member on each node: a barrier, and the all-reduce of a number and of an array. */
    record Collectives(double barrierMicros, double numberMicros, int arrayBytes, double arrayMicros) {}

    /** Node 0 and one other. {@code noSocket} says why the socket's figures are missing, if they are. */
    record Pair(
            int node,
            String host,
            String transport,
            Latency call,
            @Nullable Latency socket,
            @Nullable String noSocket,
            List<Bandwidth> bandwidth) {}

    record Latency(long roundTrips, double p50Micros, double p99Micros, double p999Micros) {}

    record Bandwidth(int bytes, Rate call, @Nullable Rate socket) {}

    /** In millions of bytes a second, over the turns. */
    record Rate(double medianMBps, double leastMBps, double greatestMBps) {}
}
