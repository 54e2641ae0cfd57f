package kernel;

import java.util.Arrays;

/** One part of a plate: rows 1 to height, between two halo rows that hold the neighbours' edges or the plate's border. */
public final class Grid {
    /** Diffusivity times the time step, over the square of the cell's width. The scheme is stable up to 0.25. */
    private static final double FOURIER_NUMBER = 0.24;

    public final int height;
    public double[][] now;
    private double[][] next;

    public Grid(Plate plate, int part, int parts) {
        int before = plate.rowsBefore(part, parts);
        height = plate.rowsBefore(part + 1, parts) - before;
        now = new double[height + 2][];
        next = new double[height + 2][];
        Arrays.setAll(now, row -> plate.initialRow(before + row));
        Arrays.setAll(next, row -> plate.initialRow(before + row));
    }

    /** Computes the next step of these rows, by explicit finite differences. */
    public void compute(int first, int last) {
        for (int row = first; row <= last; row++) {
            relax(now[row - 1], now[row], now[row + 1], next[row]);
        }
    }

    /** Computes the next step of one row. */
    public static void relax(double[] up, double[] here, double[] down, double[] result) {
        for (int c = 1; c < here.length - 1; c++) {
            result[c] = here[c] + FOURIER_NUMBER * (up[c] + down[c] + here[c - 1] + here[c + 1] - 4 * here[c]);
        }
    }

    /** Ends a step, once all rows are computed. */
    public void advance() {
        double[][] previous = now;
        now = next;
        next = previous;
    }

    public double[][] rows() {
        return Arrays.copyOfRange(now, 1, height + 1);
    }
}
