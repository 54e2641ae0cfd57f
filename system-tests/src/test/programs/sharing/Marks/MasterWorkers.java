import java.util.Arrays;
import jp.lang.*;

/** A master and workers multiply by a sparse matrix. They meet by wait and notify on a shared array, and index indirectly. */
public class MasterWorkers {
    static final int N = 3000, PER_ROW = 5, WORKERS = 4, STEPS = 12;
    static final int ROUND = 0, DONE = 1;

    /** A plain class, which knows its lock only as an Object. */
    static class Meeting {
        static void await(Object lock, int[] state, int index, int value) {
            synchronized (lock) {
                try {
                    while (state[index] < value) lock.wait();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        }

        static void signal(Object lock, int[] state, int index) {
            synchronized (lock) {
                state[index]++;
                lock.notifyAll();
            }
        }
    }

    static remote class Worker extends Thread {
        final int id;
        final int[] state, column, target;
        final double[] value, p, q;

        Worker(int id, int[] state, int[] column, int[] target, double[] value, double[] p, double[] q) {
            this.id = id; this.state = state; this.column = column; this.target = target; this.value = value; this.p = p; this.q = q;
        }

        @Override public void run() {
            for (int step = 1; step <= STEPS; step++) {
                Meeting.await(state, state, ROUND, step);
                for (int row = id * N / WORKERS; row < (id + 1) * N / WORKERS; row++) {
                    double sum = 0;
                    for (int k = row * PER_ROW; k < (row + 1) * PER_ROW; k++) sum += value[k] * p[column[k]];
                    q[target[row]] = sum;
                }
                Meeting.signal(state, state, DONE);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        @Shared int[] state = new int[2], column = new int[N * PER_ROW], target = new int[N];
        @Shared double[] value = new double[N * PER_ROW], p = new double[N], q = new double[N];
        java.util.Random random = new java.util.Random(1);
        for (int k = 0; k < column.length; k++) { column[k] = random.nextInt(N); value[k] = random.nextDouble(); }
        Arrays.setAll(target, i -> i * 7 % N);
        Arrays.fill(p, 1);
        Worker[] workers = new Worker[WORKERS];
        for (int i = 0; i < WORKERS; i++) (workers[i] = new Worker(i, state, column, target, value, p, q)).start();
        for (int step = 1; step <= STEPS; step++) {
            Meeting.signal(state, state, ROUND);
            Meeting.await(state, state, DONE, step * WORKERS);
            double norm = Math.sqrt(Arrays.stream(q).map(x -> x * x).sum());
            for (int i = 0; i < N; i++) p[i] = q[i] / norm;
        }
        for (Worker worker : workers) worker.join();
        System.out.println(p[0] + " " + Arrays.hashCode(p));

        // A path and an alias name one monitor.
        synchronized (workers[1].state) {
            System.out.println(Thread.holdsLock(state) + " " + Thread.holdsLock(workers[2].state) + " " + Thread.holdsLock(p));
            workers[3].state.wait(1);
        }
        try {
            state.notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println("not the owner");
        }
    }
}
