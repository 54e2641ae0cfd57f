import java.util.Arrays;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.lang.Shared;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;
import kernel.Command;
import kernel.Grid;
import kernel.Plate;

/**
 * A stencil solver as it is written for threads: all of them work on the same two grids, and meet after each step. One mark
 * shares the grids, and the runtime sends each node the rows that it needs.
 */
public class SharedHeat {
    public static void main(String[] args) throws Exception {
        Command command = new Command(args, Plate.USAGE);
        Plate plate = Plate.of(command);
        command.solve(plate, () -> solve(plate));
    }

    static double[][] solve(Plate plate) throws InterruptedException {
        @Shared double[][][] grids = new double[2][plate.size() + 2][];
        for (int row = 0; row < plate.size() + 2; row++) {
            grids[0][row] = plate.initialRow(row);
            grids[1][row] = plate.initialRow(row);
        }
        RemoteThread[] threads = new RemoteThread[Math.min(plate.size(), DistributedRuntime.getMachineCnt())];
        Barrier barrier = BarrierFactory.createBarrier(threads.length);
        for (int i = 0; i < threads.length; i++) {
            int first = plate.rowsBefore(i, threads.length) + 1;
            int last = plate.rowsBefore(i + 1, threads.length);
            threads[i] = /** @at i */ new RemoteThread(() -> compute(grids, first, last, plate.steps(), barrier));
            threads[i].start();
        }
        for (RemoteThread thread : threads) {
            thread.join();
        }
        return Arrays.copyOfRange(grids[plate.steps() % 2], 1, plate.size() + 1);
    }

    static void compute(double[][][] grids, int first, int last, int steps, Barrier barrier) {
        for (int step = 0; step < steps; step++) {
            double[][] now = grids[step % 2];
            double[][] next = grids[1 - step % 2];
            for (int row = first; row <= last; row++) {
                Grid.relax(now[row - 1], now[row], now[row + 1], next[row]);
            }
            try {
                barrier.sync();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
