import jp.lang.*;
import jp.sync.*;

/** Red-black relaxation on a matrix of rows. Each worker has a strip. */
remote class Relaxation extends Thread {
    private final double[][] grid;
    private final int id, workers, sweeps;
    private final Barrier barrier;

    Relaxation(double[][] grid, int id, int workers, int sweeps, Barrier barrier) {
        this.grid = grid;
        this.id = id;
        this.workers = workers;
        this.sweeps = sweeps;
        this.barrier = barrier;
    }

    @Override
    public void run() {
        int n = grid.length, from = Math.max(1, id * n / workers), to = Math.min(n - 1, (id + 1) * n / workers);
        try {
            for (int phase = 0; phase < 2 * sweeps; phase++) {
                for (int i = from; i < to; i++) {
                    for (int j = 1 + (i + phase) % 2; j < n - 1; j += 2) {
                        grid[i][j] = (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]) / 4;
                    }
                }
                barrier.sync();
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }
}

class RelaxationMain {
    static double solve(int n, int sweeps, int workers) throws InterruptedException {
        @Shared double[][] grid = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                grid[i][j] = (i * 31 + j * j) % 101;
            }
        }
        Barrier barrier = BarrierFactory.createBarrier(workers);
        Relaxation[] all = new Relaxation[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Relaxation(grid, i, workers, sweeps, barrier);
            all[i].start();
        }
        for (Relaxation worker : all) {
            worker.join();
        }
        double sum = 0;
        for (double[] row : grid) {
            for (double value : row) {
                sum += value;
            }
        }
        return sum;
    }
}
