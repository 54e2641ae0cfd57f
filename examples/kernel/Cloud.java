package kernel;

import java.io.Serializable;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random points around some hidden centres, to be clustered by Lloyd's algorithm. The answer is the totals: for each cluster, the
 * sums of its points' coordinates and then their number. Coordinates are whole numbers, so the order of adding does not matter.
 */
public record Cloud(int points, int clusters, int rounds, int seed) implements Problem<long[]>, Serializable {
    public static final String USAGE = """
            Groups random points into clusters, by k-means.
              --points N       points (default 500000)
              --clusters N     clusters (default 32)
              --rounds N       the most rounds (default 50)
              --seed N         chooses the points (default 1)
            """;

    private static final int DIMENSIONS = 8;
    private static final int STRIDE = DIMENSIONS + 1;

    public static Cloud of(Command command) {
        command.operands(0);
        int points = command.number("--points", 500_000, 1, Integer.MAX_VALUE);
        return new Cloud(
                points,
                command.number("--clusters", Math.min(32, points), 1, Math.min(100_000, points)),
                command.number("--rounds", 50, 1, Integer.MAX_VALUE),
                command.number("--seed", 1, 0, Integer.MAX_VALUE));
    }

    private int[] point(int index) {
        SplittableRandom scatter = new SplittableRandom((long) seed << 32 | index);
        SplittableRandom centre = new SplittableRandom(~((long) seed << 32 | scatter.nextInt(clusters)));
        int[] point = new int[DIMENSIONS];
        Arrays.setAll(point, axis -> centre.nextInt(10_000) + (int) scatter.nextGaussian(0, 1000));
        return point;
    }

    /** One of several even parts of the points. */
    public int[][] share(int part, int parts) {
        return IntStream.range((int) ((long) points * part / parts), (int) ((long) points * (part + 1) / parts))
                .mapToObj(this::point)
                .toArray(int[][]::new);
    }

    /** Makes each of the first points a cluster of its own. */
    public long[] firstTotals() {
        long[] totals = new long[clusters * STRIDE];
        for (int cluster = 0; cluster < clusters; cluster++) {
            add(point(cluster), cluster, totals);
        }
        return totals;
    }

    /** Adds each point to the cluster whose centre was nearest in the last totals. A cluster that has become empty stays so. */
    public long[] addUp(int[][] share, long[] last) {
        double[][] centres = IntStream.range(0, clusters).mapToObj(cluster -> centre(last, cluster)).toArray(double[][]::new);
        long[] totals = new long[last.length];
        for (int[] point : share) {
            int nearest = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int cluster = 0; cluster < clusters; cluster++) {
                double square = 0;
                for (int axis = 0; axis < DIMENSIONS; axis++) {
                    square += (point[axis] - centres[cluster][axis]) * (point[axis] - centres[cluster][axis]);
                }
                if (square < least) {
                    least = square;
                    nearest = cluster;
                }
            }
            add(point, nearest, totals);
        }
        return totals;
    }

    private static void add(int[] point, int cluster, long[] totals) {
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            totals[cluster * STRIDE + axis] += point[axis];
        }
        totals[cluster * STRIDE + DIMENSIONS]++;
    }

    /** That of an empty cluster is NaN, which is never the nearest. */
    private static double[] centre(long[] totals, int cluster) {
        double[] centre = new double[DIMENSIONS];
        Arrays.setAll(centre, axis -> (double) totals[cluster * STRIDE + axis] / size(totals, cluster));
        return centre;
    }

    private static int size(long[] totals, int cluster) {
        return (int) totals[cluster * STRIDE + DIMENSIONS];
    }

    @Override
    public long[] solveSequentially() {
        int[][] all = share(0, 1);
        long[] totals = firstTotals();
        for (int round = 0; round < rounds; round++) {
            long[] before = totals;
            totals = addUp(all, before);
            if (Arrays.equals(totals, before)) break;
        }
        return totals;
    }

    @Override
    public boolean agree(long[] answer, long[] sequential) {
        return Arrays.equals(answer, sequential);
    }

    @Override
    public String summary(long[] totals) {
        IntSummaryStatistics sizes = IntStream.range(0, clusters).map(cluster -> size(totals, cluster)).summaryStatistics();
        return sizes.getSum() + " points are in " + clusters + " clusters of " + sizes.getMin() + " to " + sizes.getMax() + ".";
    }

    /** Each cluster's size, and then its centre. */
    @Override
    public Stream<String> table(long[] totals) {
        return IntStream.range(0, clusters).mapToObj(cluster -> size(totals, cluster) + ","
                + Arrays.stream(centre(totals, cluster)).mapToObj(Double::toString).collect(Collectors.joining(",")));
    }
}
