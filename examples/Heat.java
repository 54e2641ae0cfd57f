import java.util.Arrays;
import java.util.Locale;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;

/**
 * The heat equation on a square plate whose top edge is held at 100 degrees and the others at 0, by explicit finite
 * differences. Each node owns a strip of rows, and fetches its neighbours' edge rows at every step. The result must
 * equal the sequential one to the last bit.
 *
 * <p>Arguments: the cells along one side, and the time steps.
 */
public class Heat {
    public static void main(String[] args) throws InterruptedException {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 240;
        int steps = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
        int count = Math.min(size, DistributedRuntime.getMachineCnt());

        Barrier barrier = BarrierFactory.createBarrier(count);
        Strip[] strips = new Strip[count];
        for (int i = 0; i < count; i++) {
            int rows = size * (i + 1) / count - size * i / count;
            /** @at i */
            strips[i] = new Strip(rows, size, i == 0, steps, barrier);
            if (i > 0) {
                strips[i].above = strips[i - 1];
                strips[i - 1].below = strips[i];
            }
        }
        for (Strip strip : strips) {
            strip.start();
        }

        Grid sequential = new Grid(size, size, true);
        for (int step = 0; step < steps; step++) {
            sequential.step();
        }

        System.out.printf("A plate of %d x %d cells after %d steps:%n", size, size, steps);
        int row = 1;
        for (Strip strip : strips) {
            strip.join();
            strip.report(row);
            for (double[] cells : strip.rows()) {
                if (!Arrays.equals(cells, sequential.now[row])) {
                    System.out.println("Row " + row + " differs from the sequential answer.");
                    System.exit(1);
                }
                row++;
            }
        }
        System.out.println("Every cell equals the sequential answer.");
    }
}

/** One node's part of the plate, and the thread that works on it. */
remote class Strip extends RemoteThread {
    Strip above;
    Strip below;
    private final Grid grid;
    private final int steps;
    private final Barrier barrier;

    Strip(int rows, int columns, boolean top, int steps, Barrier barrier) {
        this.grid = new Grid(rows, columns, top);
        this.steps = steps;
        this.barrier = barrier;
    }

    @Override
    public void run() {
        try {
            for (int step = 0; step < steps; step++) {
                // The halo exchange. A result is a copy, wherever the neighbour is.
                if (above != null) grid.now[0] = above.lastRow();
                if (below != null) grid.now[grid.rows + 1] = below.firstRow();
                barrier.sync();
                grid.step();
                barrier.sync();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    double[] firstRow() {
        return grid.now[1];
    }

    double[] lastRow() {
        return grid.now[grid.rows];
    }

    double[][] rows() {
        return Arrays.copyOfRange(grid.now, 1, grid.rows + 1);
    }

    void report(int firstRow) {
        double warmest = Arrays.stream(firstRow()).max().orElseThrow();
        System.out.printf(Locale.ROOT, "  node %d has rows %d to %d, the warmest cell at %.4g degrees%n",
                DistributedRuntime.getMachineID(), firstRow, firstRow + grid.rows - 1, warmest);
    }
}

/** Temperatures, with a border one cell wide. Plain Java, used by the strips and by the sequential check. */
class Grid {
    /** Diffusivity times the time step, over the square of the cell's width. The scheme is stable up to 0.25. */
    private static final double FOURIER_NUMBER = 0.24;

    final int rows;
    double[][] now;
    private double[][] next;

    Grid(int rows, int columns, boolean hotTop) {
        this.rows = rows;
        now = new double[rows + 2][columns + 2];
        next = new double[rows + 2][columns + 2];
        Arrays.fill(now[0], hotTop ? 100 : 0);
        Arrays.fill(next[0], hotTop ? 100 : 0);
    }

    void step() {
        for (int r = 1; r <= rows; r++) {
            double[] up = now[r - 1], here = now[r], down = now[r + 1], result = next[r];
            for (int c = 1; c < here.length - 1; c++) {
                result[c] = here[c] + FOURIER_NUMBER * (up[c] + down[c] + here[c - 1] + here[c + 1] - 4 * here[c]);
            }
        }
        double[][] previous = now;
        now = next;
        next = previous;
    }
}
