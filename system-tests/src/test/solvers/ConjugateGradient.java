import java.util.*;

/**
 * Solves Poisson's equation on a square with conjugate gradients. The master and its workers share a base class, and each
 * worker takes over the master's arrays. The master wakes the workers for each step, and waits until all are done.
 */
public class ConjugateGradient {
    public static void main(String[] args) throws InterruptedException {
        for (int side : new int[] {8, 14}) {
            Master master = new Master(SparseMatrix.laplacian(side), 3);
            System.out.println(master.solve(1e-10));
        }
    }
}

/** Compressed rows. Nothing changes it once it is built. */
class SparseMatrix {
    final int size;
    final int[] rowStart;
    final int[] column;
    final double[] value;

    private SparseMatrix(int size, List<SortedMap<Integer, Double>> rows) {
        this.size = size;
        int entries = rows.stream().mapToInt(Map::size).sum();
        rowStart = new int[size + 1];
        column = new int[entries];
        value = new double[entries];
        int next = 0;
        for (int row = 0; row < size; row++) {
            rowStart[row] = next;
            for (Map.Entry<Integer, Double> entry : rows.get(row).entrySet()) {
                column[next] = entry.getKey();
                value[next++] = entry.getValue();
            }
        }
        rowStart[size] = next;
    }

    static SparseMatrix laplacian(int side) {
        List<SortedMap<Integer, Double>> rows = new ArrayList<>();
        for (int i = 0; i < side; i++) {
            for (int j = 0; j < side; j++) {
                SortedMap<Integer, Double> row = new TreeMap<>();
                int here = i * side + j;
                row.put(here, 4.0);
                if (i > 0) row.put(here - side, -1.0);
                if (i < side - 1) row.put(here + side, -1.0);
                if (j > 0) row.put(here - 1, -1.0);
                if (j < side - 1) row.put(here + 1, -1.0);
                rows.add(row);
            }
        }
        return new SparseMatrix(side * side, rows);
    }

    double rowTimes(int row, double[] vector) {
        double sum = 0;
        for (int k = rowStart[row]; k < rowStart[row + 1]; k++) {
            sum += value[k] * vector[column[k]];
        }
        return sum;
    }
}

enum Step { MULTIPLY, ADVANCE, TURN, STOP }

record Solution(int size, int iterations, double centre, double total, double error) {
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "%d unknowns, %d iterations, centre %.9f, total %.9f, %s",
                size, iterations, centre, total, error < 1e-8 ? "verified" : "error " + error);
    }
}

abstract remote class Base extends Thread {
    SparseMatrix matrix;

    /** The solution, the residual, the direction, and the matrix times the direction. */
    double[] x, r, p, q;

    static double dot(double[] a, double[] b, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) sum += a[i] * b[i];
        return sum;
    }
}

remote class Master extends Base {
    private final Worker[] workers;
    private final double[] source;
    private int busy;

    Master(SparseMatrix matrix, int workerCount) {
        this.matrix = matrix;
        int size = matrix.size;
        source = new double[size];
        Random random = new Random(size);
        for (int i = 0; i < size; i++) source[i] = random.nextDouble();
        x = new double[size];
        r = source.clone();
        p = source.clone();
        q = new double[size];
        workers = new Worker[workerCount];
        for (int i = 0; i < workerCount; i++) {
            workers[i] = new Worker(this, size * i / workerCount, size * (i + 1) / workerCount);
        }
    }

    Solution solve(double tolerance) throws InterruptedException {
        for (Worker worker : workers) worker.start();
        double rho = dot(r, r, 0, r.length);
        int iterations = 0;
        while (Math.sqrt(rho) > tolerance && iterations < 500) {
            double alpha = rho / everyone(Step.MULTIPLY, 0);
            double next = everyone(Step.ADVANCE, alpha);
            everyone(Step.TURN, next / rho);
            rho = next;
            iterations++;
        }
        everyone(Step.STOP, 0);
        for (Worker worker : workers) worker.join();
        return new Solution(x.length, iterations, x[x.length / 2], Arrays.stream(x).sum(), largestError());
    }

    /** Gives the sum of the workers' results, added in a fixed order. */
    private double everyone(Step step, double factor) throws InterruptedException {
        synchronized (this) {
            busy = workers.length;
        }
        for (Worker worker : workers) worker.begin(step, factor);
        synchronized (this) {
            while (busy > 0) wait();
        }
        double sum = 0;
        for (Worker worker : workers) sum += worker.result;
        return sum;
    }

    synchronized void finished() {
        if (--busy == 0) notifyAll();
    }

    private double largestError() {
        double largest = 0;
        for (int row = 0; row < matrix.size; row++) {
            largest = Math.max(largest, Math.abs(source[row] - matrix.rowTimes(row, x)));
        }
        return largest;
    }
}

remote class Worker extends Base {
    private final Master master;
    private final int from;
    private final int to;
    private Step step;
    private double factor;
    double result;

    Worker(Master master, int from, int to) {
        this.master = master;
        this.from = from;
        this.to = to;
        matrix = master.matrix;
        x = master.x; //- // error: work on a clone
        r = master.r; //- // error: work on a clone
        p = master.p; //- // error: work on a clone
        q = master.q; //- // error: work on a clone
        //+ x = master.x.clone();
        //+ r = master.r.clone();
        //+ q = master.q.clone();
    }

    synchronized void begin(Step next, double nextFactor) {
        step = next;
        factor = nextFactor;
        notifyAll();
    }

    private synchronized Step awaitStep() throws InterruptedException {
        while (step == null) wait();
        Step next = step;
        step = null;
        return next;
    }

    @Override
    public void run() {
        try {
            Step next;
            do {
                next = awaitStep();
                result = switch (next) {
                    case MULTIPLY -> multiply();
                    case ADVANCE -> advance();
                    case TURN -> turn();
                    case STOP -> 0;
                };
                master.finished();
            } while (next != Step.STOP);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private double multiply() {
        //+ p = master.p.clone();
        for (int row = from; row < to; row++) q[row] = matrix.rowTimes(row, p);
        return dot(p, q, from, to);
    }

    private double advance() {
        for (int i = from; i < to; i++) {
            x[i] += factor * p[i];
            r[i] -= factor * q[i];
        }
        //+ System.arraycopy(x, from, master.x, from, to - from);
        return dot(r, r, from, to);
    }

    private double turn() {
        for (int i = from; i < to; i++) p[i] = r[i] + factor * p[i];
        //+ System.arraycopy(p, from, master.p, from, to - from);
        return 0;
    }
}
