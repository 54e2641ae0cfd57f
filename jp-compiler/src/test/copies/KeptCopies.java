import java.util.*;
import jp.sync.*;

/** Workers that keep a remote object's data in a field of their own. */
class KeptCopies {
    static double[][] square() { return new double[3][3]; }

    static remote class Shared {
        double[][] grid = square(), product = square(), input = square(), stored = square(), assigned = square(), weights = square();
        int[] board = new int[1], counts = new int[1];
        List<String> results = new ArrayList<>();
        static long[] totals = new long[4];

        double[] row(int i) { return product[i]; }

        void printProduct() { System.out.println(Arrays.deepToString(product)); }

        void set(int i, double value) { assigned[i][0] = value; }
    }

    static remote class Relaxer extends Thread {
        private final double[][] grid;
        private final double[][] weights;

        Relaxer(Shared shared) {
            grid = shared.grid; // error: shared.grid is a copy
            weights = shared.weights;
        }

        public void run() { grid[1][1] = weights[1][1] * (grid[0][1] + grid[2][1]); }
    }

    static remote class Multiplier extends Thread {
        private double[] row;

        void take(Shared shared, int i) { this.row = shared.row(i); } // error: copy

        public void run() { row[0] += 2; }
    }

    static class Collector implements Runnable {
        private final List<String> results;
        private final long[] totals = Shared.totals; // error: copy

        Collector(Shared shared) { results = shared.results; } // error: copy

        public void run() {
            results.add("done");
            totals[0]++;
        }
    }

    /** Each of these copies is scratch space, or is stored back, or is fetched. */
    static remote class Careful extends Thread {
        private final Shared shared;
        private final RemoteCounter found;
        private final int[] board;
        private final double[][] input, stored, assigned;
        final int[] counts;

        Careful(Shared shared, RemoteCounter found) {
            this.shared = shared;
            this.found = found;
            board = shared.board;
            input = shared.input;
            stored = shared.stored;
            assigned = shared.assigned;
            counts = shared.counts;
        }

        public void run() {
            found.addAndGet(++board[0]);
            input[0][0]++;
            counts[0]++;
            stored[0][0]++;
            shared.stored[0][0] = stored[0][0];
            assigned[0][0]++;
            shared.set(0, assigned[0][0]);
        }

        double result() { return input[0][0]; }
    }

    public static void main(String[] args) throws InterruptedException {
        Shared shared = new Shared();
        Careful careful = new Careful(shared, new RemoteCounter());
        Multiplier multiplier = new Multiplier();
        multiplier.take(shared, 0);
        for (jp.lang.RemoteThread thread : List.of(new Relaxer(shared), multiplier, careful)) {
            thread.start();
            thread.join();
        }
        new Collector(shared).run();
        shared.board[0] = 1;
        System.out.println(shared.grid[1][1] + shared.weights[0][0] + shared.results.size() + Shared.totals[0]);
        shared.printProduct();
        System.out.println(careful.result() + careful.counts[0]);
        System.out.println(shared.stored[0][0] + shared.assigned[0][0]);
    }
}
