package bench.network;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** One contender's round trips, timed one by one. Contenders take turns, so that a change in the load strikes all. */
final class TripTimes {
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 7;
    private static final int DIGITS = 3;
    private static final double NANOS_A_MICRO = 1000;

    interface Trip {
        void run() throws IOException;
    }

    private final Trip trip;
    private final Histogram nanos = new Histogram(DIGITS);
    private final List<Double> tripsAMicro = new ArrayList<>();

    TripTimes(Trip trip) {
        this.trip = trip;
    }

    /** On a link so slow that single trips outlast their turns, there are fewer rounds: at least one of either kind. */
    static void race(List<TripTimes> contenders, long nanos) throws IOException {
        long round = nanos / (WARM_UP_ROUNDS + ROUNDS);
        takeTurns(contenders, WARM_UP_ROUNDS, round);
        for (TripTimes contender : contenders) {
            contender.nanos.reset();
            contender.tripsAMicro.clear();
        }
        takeTurns(contenders, ROUNDS, round);
    }

    private static void takeTurns(List<TripTimes> contenders, int rounds, long roundNanos) throws IOException {
        long start = System.nanoTime();
        do {
            for (TripTimes contender : contenders) {
                contender.take(roundNanos / contenders.size());
            }
        } while (System.nanoTime() - start < rounds * roundNanos);
    }

    private void take(long turnNanos) throws IOException {
        long start = System.nanoTime();
        long trips = 0;
        long after;
        do {
            long before = System.nanoTime();
            trip.run();
            after = System.nanoTime();
            nanos.recordValue(after - before);
            trips++;
        } while (after - start < turnNanos);
        tripsAMicro.add(trips * NANOS_A_MICRO / (after - start));
    }

    NetworkReport.Latency latency() {
        return new NetworkReport.Latency(nanos.getTotalCount(), micros(50), micros(99), micros(99.9));
    }

    private double micros(double percentile) {
        return nanos.getValueAtPercentile(percentile) / NANOS_A_MICRO;
    }

    NetworkReport.Rate rate(int bytes) {
        List<Double> sorted =
                tripsAMicro.stream().map(trips -> trips * bytes).sorted().toList();
        int last = sorted.size() - 1;
        return new NetworkReport.Rate(
                (sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2, sorted.get(0), sorted.get(last));
    }
}
