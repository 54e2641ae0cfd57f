import java.util.Arrays;
import jp.lang.Shared;

/** Shares ten heaps' worth of flat arrays and matrices, each written on every node, while one array stays in use. */
public class Garbage {
    static remote class Filler extends Thread {
        private final long[] flat, totals;
        private final long[][] matrix;
        private final int id;

        Filler(long[] flat, long[][] matrix, long[] totals, int id) { this.flat = flat; this.matrix = matrix; this.totals = totals; this.id = id; }

        @Override
        public void run() {
            Arrays.fill(flat, id * flat.length / 3, (id + 1) * flat.length / 3, 1);
            for (int i = id; i < matrix.length; i += 3) Arrays.fill(matrix[i], 1);
            totals[1000 * id]++;
        }
    }

    public static void main(String[] args) throws Exception {
        @Shared long[] totals = new long[3000];
        long sum = 0;
        for (int round = 0; round < 100; round++) {
            @Shared long[] flat = new long[400_000];
            @Shared long[][] matrix = new long[20][20_000];
            Filler[] fillers = new Filler[3];
            for (int k = 0; k < 3; k++) (fillers[k] = /** @at k */ new Filler(flat, matrix, totals, k)).start();
            for (Filler filler : fillers) filler.join();
            sum += flat[0] + flat[399_999] + matrix[19][5];
        }
        System.out.println(sum + " " + totals[0] + " " + totals[1000] + " " + totals[2000]);
    }
}
