package bench.network;

import java.util.Arrays;
import java.util.Objects;
import jp.sync.Team;
import org.jspecify.annotations.Nullable;

/** Measures a team with one member on each node. The body is no lambda, since this class is not compiled by {@code jpc}. */
record TeamTrial(long nanos) implements Team.Body {
    private static final int ARRAY_BYTES = 1 << 20;
    private static final int WARM_UP_TURNS = 4;
    private static final int TURNS = 7;
    private static final double NANOS_A_MICRO = 1000;

    /** Member 0 runs on node 0, and leaves its figures here. */
    @SuppressWarnings("remote")
    private static volatile NetworkReport.@Nullable Collectives measured;

    static NetworkReport.Collectives run(int nodeCount, long nanos) {
        Team.run(nodeCount, new TeamTrial(nanos));
        return Objects.requireNonNull(measured);
    }

    @Override
    public void run(Team.Member me) {
        double[] array = new double[ARRAY_BYTES / Double.BYTES];
        NetworkReport.Collectives figures = new NetworkReport.Collectives(
                micros(me, me::barrier),
                micros(me, () -> me.allReduce(1.0, Team.Op.SUM)),
                ARRAY_BYTES,
                micros(me, () -> me.allReduce(array, Team.Op.SUM)));
        if (me.rank() == 0) {
            publish(figures);
        }
    }

    private static void publish(NetworkReport.Collectives figures) {
        measured = figures;
    }

    /** The median over the turns. All members agree on each turn's time, and so on the number of operations in the next. */
    private double micros(Team.Member me, Runnable operation) {
        double turnNanos = nanos / 3.0 / (WARM_UP_TURNS + TURNS);
        double[] turns = new double[TURNS];
        long count = 1;
        for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
            long start = System.nanoTime();
            for (long i = 0; i < count; i++) {
                operation.run();
            }
            double each = me.allReduce((double) (System.nanoTime() - start) / count, Team.Op.MAX);
            count = (long) Math.ceil(turnNanos / Math.max(1, each));
            turns[Math.max(0, turn)] = each / NANOS_A_MICRO;
        }
        Arrays.sort(turns);
        return turns[TURNS / 2];
    }
}
