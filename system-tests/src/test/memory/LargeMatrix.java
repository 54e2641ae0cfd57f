import java.util.Arrays;
import java.util.stream.DoubleStream;
import jp.lang.Shared;

/** Four nodes fill a matrix of twice one node's heap, and main sums it with loops and with streams. */
public class LargeMatrix {
    static final int COLUMNS = 4096;

    static remote class Filler extends Thread {
        private final double[][] matrix;
        private final int from, to;

        Filler(double[][] matrix, int from, int to) { this.matrix = matrix; this.from = from; this.to = to; }

        @Override
        public void run() {
            for (int i = from; i < to; i++) for (int j = 0; j < COLUMNS; j++) matrix[i][j] = i + j;
        }
    }

    public static void main(String[] args) throws Exception {
        int rows = (int) (2 * Runtime.getRuntime().maxMemory() / Double.BYTES / COLUMNS);
        @Shared double[][] matrix = new double[rows][COLUMNS];
        Filler[] fillers = new Filler[4];
        for (int k = 0; k < 4; k++) (fillers[k] = /** @at k */ new Filler(matrix, k * rows / 4, (k + 1) * rows / 4)).start();
        for (Filler filler : fillers) filler.join();
        double sum = 0;
        for (double[] row : matrix) for (double value : row) sum += value;
        System.out.println(sum == (double) rows * COLUMNS * (rows + COLUMNS - 2) / 2);

        double streamed = 0;
        for (double[] row : matrix) streamed += Arrays.stream(row).sum() + DoubleStream.of(row).sum();
        System.out.println(streamed == 2 * sum);

        // A stream reads its array only when it is used, and so sees the writes that have happened by then.
        @Shared double[][] late = new double[1][COLUMNS];
        DoubleStream pending = Arrays.stream(late[0]);
        Filler filler = /** @at 1 */ new Filler(late, 0, 1);
        filler.start();
        filler.join();
        System.out.println(pending.sum() == COLUMNS * (COLUMNS - 1) / 2);
    }
}
