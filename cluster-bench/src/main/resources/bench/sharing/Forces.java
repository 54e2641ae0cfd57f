import java.util.Arrays;
import jp.lang.*;
import jp.sync.*;

/** The forces between all pairs of bodies. Each worker adds up its pairs in an array of its own, and the first one sums those. */
remote class Forces extends Thread {
    private final double[] position, velocity;
    private final double[][] forces;
    private final int id, steps;
    private final Barrier barrier;

    Forces(double[] position, double[] velocity, double[][] forces, int id, int steps, Barrier barrier) {
        this.position = position;
        this.velocity = velocity;
        this.forces = forces;
        this.id = id;
        this.steps = steps;
        this.barrier = barrier;
    }

    private void attract(double[] force) {
        int n = position.length / 3;
        Arrays.fill(force, 0);
        for (int i = id; i < n; i += forces.length) {
            for (int j = i + 1; j < n; j++) {
                double x = position[3 * j] - position[3 * i];
                double y = position[3 * j + 1] - position[3 * i + 1];
                double z = position[3 * j + 2] - position[3 * i + 2];
                double square = x * x + y * y + z * z + 0.01;
                double scale = 1 / (square * Math.sqrt(square));
                force[3 * i] += x * scale;
                force[3 * i + 1] += y * scale;
                force[3 * i + 2] += z * scale;
                force[3 * j] -= x * scale;
                force[3 * j + 1] -= y * scale;
                force[3 * j + 2] -= z * scale;
            }
        }
    }

    private void move() {
        for (int i = 0; i < position.length; i++) {
            for (int worker = 0; worker < forces.length; worker++) {
                velocity[i] += 0.001 * forces[worker][i];
            }
            position[i] += 0.001 * velocity[i];
        }
    }

    @Override
    public void run() {
        try {
            for (int step = 0; step < steps; step++) {
                attract(forces[id]);
                barrier.sync();
                if (id == 0) {
                    move();
                }
                barrier.sync();
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }
}

class ForcesMain {
    static double solve(int n, int steps, int workers) throws InterruptedException {
        @Shared double[] position = new double[3 * n];
        @Shared double[] velocity = new double[3 * n];
        @Shared double[][] forces = new double[workers][3 * n];
        for (int i = 0; i < position.length; i++) {
            position[i] = i * 7919L % 1009 / 10.0;
        }
        Barrier barrier = BarrierFactory.createBarrier(workers);
        Forces[] all = new Forces[workers];
        for (int i = 0; i < workers; i++) {
            all[i] = new Forces(position, velocity, forces, i, steps, barrier);
            all[i].start();
        }
        for (Forces worker : all) {
            worker.join();
        }
        double sum = 0;
        for (int i = 0; i < position.length; i++) {
            sum += Math.abs(velocity[i]) + position[i];
        }
        return sum;
    }
}
