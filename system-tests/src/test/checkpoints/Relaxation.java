import java.nio.file.Path;
import java.util.*;
import jp.lang.*;
import jp.sync.*;

/** Relaxes a shared grid on remote threads, which wait at a barrier while main saves. Without a folder it saves nothing. */
public class Relaxation {
    static final int SIZE = 240, THREADS = 4;

    static remote class Strip extends RemoteThread {
        final Barrier barrier;
        final double[][] grid;
        final int from, to;
        final Random noise;
        int steps;

        Strip(Barrier barrier, double[][] grid, int rank) {
            this.barrier = barrier;
            this.grid = grid;
            from = 1 + (SIZE - 2) * rank / THREADS;
            to = 1 + (SIZE - 2) * (rank + 1) / THREADS;
            noise = new Random(rank);
            setDaemon(true);
        }

        @Override public void run() {
            try {
                while (true) {
                    for (int colour = 0; colour < 2; colour++) {
                        barrier.sync();
                        relax(colour);
                    }
                    steps++;
                    barrier.sync();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        void relax(int colour) {
            for (int i = from; i < to; i++) {
                double[] above = grid[i - 1], row = grid[i], below = grid[i + 1];
                double source = noise.nextDouble();
                for (int j = 1 + (i + colour) % 2; j < SIZE - 1; j += 2) {
                    row[j] = (above[j] + below[j] + row[j - 1] + row[j + 1]) / 4 + source;
                }
            }
        }
    }

    static class State {
        @Shared final double[][] grid = new double[SIZE][SIZE];
        final Barrier barrier = BarrierFactory.createBarrier(THREADS + 1);
        final Strip[] strips = new Strip[THREADS];
        int step;

        State() {
            for (int rank = 0; rank < THREADS; rank++) strips[rank] = new Strip(barrier, grid, rank);
        }

        void advance() throws InterruptedException {
            for (int meeting = 0; meeting < 3; meeting++) barrier.sync();
            step++;
        }
    }

    public static void main(String[] args) throws Exception {
        int steps = Integer.parseInt(args[0]);
        Path folder = args.length > 1 ? Path.of(args[1]) : null;
        State state = folder == null ? new State() : Checkpoint.restore(folder, State.class).orElseGet(State::new);
        System.out.println("from " + state.step);
        for (Strip strip : state.strips) strip.start();
        while (state.step < steps) {
            state.advance();
            if (folder != null && (state.step % 10 == 0 || Checkpoint.requested())) {
                Checkpoint.save(folder, state);
                System.out.println("saved " + state.step);
            }
        }
        System.out.println("answer " + state.strips[1].steps + " " + Arrays.deepHashCode(state.grid) + " " + Double.toHexString(state.grid[SIZE / 2][SIZE / 2]));
    }
}
