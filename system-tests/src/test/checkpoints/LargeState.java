import java.nio.file.Path;
import java.util.*;
import jp.lang.*;

/** A matrix of 96 MB and a sparse one of 800 MB, with workers that each refer to an object beside them. */
public class LargeState {
    static final int ROWS = 1200, COLUMNS = 10_000, WORKERS = 12;

    static remote class Tally {
        long rows;
    }

    static remote class Worker {
        final Tally tally = /** @at DistributedRuntime.getMachineID() */ new Tally();

        void fill(double[][] matrix, int from, int to) {
            for (int i = from; i < to; i++) Arrays.fill(matrix[i], i);
            tally.rows = to - from;
        }

        boolean check(double[][] matrix, int from, int to) {
            boolean right = tally.rows == to - from && DistributedRuntime.getLocation(tally) == DistributedRuntime.getMachineID();
            for (int i = from; i < to; i++) right &= matrix[i][0] == i && matrix[i][COLUMNS - 1] == i;
            return right;
        }
    }

    static class State {
        @Shared double[][] matrix = new double[ROWS][COLUMNS];
        @Shared long[][] sparse = new long[1000][100_000];
        Worker[] workers = new Worker[WORKERS];
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        State state = Checkpoint.restore(folder, State.class).orElse(null);
        int each = ROWS / WORKERS;
        if (state == null) {
            state = new State();
            for (int i = 0; i < WORKERS; i++) {
                state.workers[i] = /** @at i * DistributedRuntime.getMachineCnt() / WORKERS */ new Worker();
                state.workers[i].fill(state.matrix, i * each, (i + 1) * each);
            }
            state.sparse[700][5] = 42;
            Checkpoint.save(folder, state);
        }
        boolean right = state.sparse[700][5] == 42 && state.sparse[3][3] == 0;
        for (int i = 0; i < WORKERS; i++) {
            right &= state.workers[i].check(state.matrix, i * each, (i + 1) * each);
            System.out.print(DistributedRuntime.getLocation(state.workers[i]));
        }
        System.out.println(" " + right);
    }
}
