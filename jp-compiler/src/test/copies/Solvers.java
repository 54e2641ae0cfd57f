import java.util.*;
import jp.sync.Barrier;

/** One array for all workers, in the ways that programs pass it. */
class Solvers {
    static remote class Worker extends Thread {
        private final double[][] grid;

        Worker(double[][] grid, int row) { this.grid = grid; }

        @Override public void run() { for (int i = 1; i < 9; i++) relax(grid[i], i); }

        private static void relax(double[] row, int j) { row[j] = (row[j - 1] + row[j + 1]) / 2; }
    }

    static double element() {
        double[][] grid = new double[9][9];
        new Worker(grid, 0).start(); // error: the caller will not see the change at Solvers.java:13
        return grid[1][1];
    }

    static void printed(double[][] grid) {
        new Worker(grid, 0).start(); // error: new Worker gets a copy of grid
        System.out.println(Arrays.deepToString(grid));
    }

    static double[][] returned() {
        double[][] grid = new double[9][9];
        new Worker(grid, 0).start(); // error: copy
        return grid;
    }

    static void onlyTheWorkersRead(double[][] grid) {
        for (int i = 0; i < 4; i++) new Worker(grid, i).start(); // error: the other copies will not have
    }

    static void inAStream(double[][] grid) {
        java.util.stream.IntStream.range(0, 4).forEach(i -> new Worker(grid, i).start()); // error: copy
    }

    static double aliasFromBefore(double[][] grid) {
        double[] middle = grid[4];
        new Worker(grid, 0).start(); // error: copy
        return middle[4];
    }

    static double someRows(double[][] grid) {
        new Worker(Arrays.copyOfRange(grid, 0, 4), 0).start(); // error: copy
        return sum(grid);
    }

    static double sum(double[][] grid) {
        double sum = 0;
        for (double[] row : grid) for (double cell : row) sum += cell;
        return sum;
    }

    static void spawn(double[][] grid) {
        new Worker(grid, 0).start(); // error: copy
    }

    static double aCallersCaller() {
        double[][] grid = new double[9][9];
        spawn(grid);
        return sum(grid);
    }

    static void spawnOne(double[][] grid, int i) {
        new Worker(grid, i).start(); // error: copy
    }

    static void loopInTheCaller(double[][] grid) {
        for (int i = 0; i < 4; i++) spawnOne(grid, i);
    }

    static remote class Swapper extends Thread {
        private double[] now;
        private double[] next;
        private final Barrier barrier;

        Swapper(double[] now, Barrier barrier) {
            this.now = now;
            this.next = new double[now.length];
            this.barrier = barrier;
        }

        @Override public void run() {
            try {
                for (int step = 0; step < 9; step++) {
                    for (int i = 1; i < 9; i++) next[i] = now[i - 1] + now[i + 1];
                    barrier.sync();
                    swap();
                }
            } catch (InterruptedException e) {
                return;
            }
        }

        void swap() { double[] old = now; now = next; next = old; }

        double at(int i) { return now[i]; }
    }

    static void fetchingDoesNotMendNeighbours(double[] line, Barrier barrier) throws InterruptedException {
        Swapper[] all = new Swapper[4];
        for (int i = 0; i < 4; i++) all[i] = new Swapper(line, barrier); // error: the other copies will not have
        for (Swapper swapper : all) swapper.start();
        for (Swapper swapper : all) swapper.join();
        for (int i = 0; i < 4; i++) line[i] = all[i].at(i);
    }
}
