import jp.lang.*;
import jp.sync.*;

/** Conjugate gradients for a sparse matrix in compressed rows. Each worker has a range of rows. */
remote class Gradients extends Thread {
    private final int[] start, column;
    private final double[] value, partial;
    private final double[][] vectors;
    private final int id, steps;
    private final Barrier barrier;

    Gradients(int[] start, int[] column, double[] value, double[][] vectors, double[] partial, int id, int steps, Barrier barrier) {
        this.start = start;
        this.column = column;
        this.value = value;
        this.vectors = vectors;
        this.partial = partial;
        this.id = id;
        this.steps = steps;
        this.barrier = barrier;
    }

    private double dot(double[] a, double[] b, int from, int to) throws InterruptedException {
        double own = 0;
        for (int i = from; i < to; i++) {
            own += a[i] * b[i];
        }
        partial[id] = own;
        barrier.sync();
        double sum = 0;
        for (double part : partial) {
            sum += part;
        }
        barrier.sync();
        return sum;
    }

    private void multiply(double[] p, double[] q, int from, int to) {
        for (int i = from; i < to; i++) {
            double sum = 0;
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += value[k] * p[column[k]];
            }
            q[i] = sum;
        }
    }

    @Override
    public void run() {
        double[] x = vectors[0], r = vectors[1], p = vectors[2], q = vectors[3];
        int from = id * x.length / partial.length, to = (id + 1) * x.length / partial.length;
        try {
            double rho = dot(r, r, from, to);
            for (int step = 0; step < steps; step++) {
                multiply(p, q, from, to);
                double alpha = rho / dot(p, q, from, to);
                for (int i = from; i < to; i++) {
                    x[i] += alpha * p[i];
                    r[i] -= alpha * q[i];
                }
                double next = dot(r, r, from, to);
                for (int i = from; i < to; i++) {
                    p[i] = r[i] + next / rho * p[i];
                }
                rho = next;
                barrier.sync();
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }
}

class GradientsMain {
    /** The matrix is that of the five-point Laplacian on a square. */
    static double solve(int side, int steps, int workers) throws InterruptedException {
        int n = side * side;
        @Shared int[] start = new int[n + 1];
        @Shared int[] column = new int[5 * n];
        @Shared double[] value = new double[5 * n];
        @Shared double[][] vectors = new double[4][n];
        @Shared double[] partial = new double[workers];
        int[] offsets = {-side, -1, 0, 1, side};
        int k = 0;
        for (int i = 0; i < n; i++) {
            for (int offset : offsets) {
                int j = i + offset;
                if (j >= 0 && j < n && (j / side == i / side || j % side == i % side)) {
                    column[k] = j;
                    value[k++] = offset == 0 ? 4 : -1;
                }
            }
            start[i + 1] = k;
            vectors[1][i] = vectors[2][i] = i * 31L % 101;
        }
        Barrier barrier = BarrierFactory.createBarrier(workers);
        Gradients[] all = new Gradients[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Gradients(start, column, value, vectors, partial, i, steps, barrier);
            all[i].start();
        }
        for (Gradients worker : all) {
            worker.join();
        }
        double sum = 0;
        for (double x : vectors[0]) {
            sum += x;
        }
        return sum;
    }
}
