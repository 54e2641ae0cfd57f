import jp.lang.*;
import jp.sync.*;

/** A seven-point stencil on a cube in two flat arrays. Each worker has a slab. */
remote class Stencil extends Thread {
    private final double[] even, odd;
    private final int n, id, workers, steps;
    private final Barrier barrier;

    Stencil(double[] even, double[] odd, int n, int id, int workers, int steps, Barrier barrier) {
        this.even = even;
        this.odd = odd;
        this.n = n;
        this.id = id;
        this.workers = workers;
        this.steps = steps;
        this.barrier = barrier;
    }

    private int index(int i, int j, int k) {
        return (i * n + j) * n + k;
    }

    private void step(double[] old, double[] next) {
        int from = Math.max(1, id * n / workers), to = Math.min(n - 1, (id + 1) * n / workers);
        for (int i = from; i < to; i++) {
            for (int j = 1; j < n - 1; j++) {
                for (int k = 1; k < n - 1; k++) {
                    int at = index(i, j, k);
                    next[at] = 0.4 * old[at]
                            + 0.1 * (old[at - 1] + old[at + 1] + old[at - n] + old[at + n] + old[at - n * n] + old[at + n * n]);
                }
            }
        }
    }

    @Override
    public void run() {
        try {
            for (int step = 0; step < steps; step++) {
                step(step % 2 == 0 ? even : odd, step % 2 == 0 ? odd : even);
                barrier.sync();
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }
}

class StencilMain {
    static double solve(int n, int steps, int workers) throws InterruptedException {
        @Shared double[] even = new double[n * n * n];
        @Shared double[] odd = new double[n * n * n];
        for (int i = 0; i < even.length; i++) {
            even[i] = i * 31L % 101;
        }
        Barrier barrier = BarrierFactory.createBarrier(workers);
        Stencil[] all = new Stencil[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Stencil(even, odd, n, i, workers, steps, barrier);
            all[i].start();
        }
        for (Stencil worker : all) {
            worker.join();
        }
        double sum = 0;
        for (double value : steps % 2 == 0 ? even : odd) {
            sum += value;
        }
        return sum;
    }
}
