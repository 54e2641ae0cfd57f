import java.util.Random;
import jp.lang.*;
import jp.sync.*;

/** Gaussian elimination with partial pivoting. The rows are dealt round, and the first worker chooses and swaps the pivot row. */
remote class Elimination extends Thread {
    private final double[][] a;
    private final double[] largest;
    private final int[] largestAt;
    private final int id;
    private final Barrier barrier;

    Elimination(double[][] a, double[] largest, int[] largestAt, int id, Barrier barrier) {
        this.a = a;
        this.largest = largest;
        this.largestAt = largestAt;
        this.id = id;
        this.barrier = barrier;
    }

    private static void axpy(double[] y, double factor, double[] x, int from) {
        for (int j = from; j < y.length; j++) {
            y[j] += factor * x[j];
        }
    }

    private int firstOwnRow(int from) {
        return from + Math.floorMod(id - from, largest.length);
    }

    private void findLargest(int k) {
        double most = -1;
        int at = k;
        for (int i = firstOwnRow(k); i < a.length; i += largest.length) {
            if (Math.abs(a[i][k]) > most) {
                most = Math.abs(a[i][k]);
                at = i;
            }
        }
        largest[id] = most;
        largestAt[id] = at;
    }

    private void swapPivot(int k) {
        int best = 0;
        for (int worker = 1; worker < largest.length; worker++) {
            best = largest[worker] > largest[best] ? worker : best;
        }
        double[] pivot = a[largestAt[best]];
        a[largestAt[best]] = a[k];
        a[k] = pivot;
    }

    @Override
    public void run() {
        try {
            for (int k = 0; k < a.length; k++) {
                findLargest(k);
                barrier.sync();
                if (id == 0) {
                    swapPivot(k);
                }
                barrier.sync();
                for (int i = firstOwnRow(k + 1); i < a.length; i += largest.length) {
                    axpy(a[i], -a[i][k] / a[k][k], a[k], k);
                }
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }
}

class EliminationMain {
    /** Gives the logarithm of the determinant's size. */
    static double solve(int n, int unusedSteps, int workers) throws InterruptedException {
        @Shared double[][] a = new double[n][n];
        @Shared double[] largest = new double[workers];
        @Shared int[] largestAt = new int[workers];
        Random random = new Random(1);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                a[i][j] = random.nextDouble() - 0.5;
            }
        }
        Barrier barrier = BarrierFactory.createBarrier(workers);
        Elimination[] all = new Elimination[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Elimination(a, largest, largestAt, i, barrier);
            all[i].start();
        }
        for (Elimination worker : all) {
            worker.join();
        }
        double sum = 0;
        for (int i = 0; i < n; i++) {
            sum += Math.log(Math.abs(a[i][i]));
        }
        return sum;
    }
}
