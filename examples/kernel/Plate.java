package kernel;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A square plate at 20 degrees. Its top edge is held at 100, its left edge falls evenly from 100 to 20, and the other two
 * stay at 20. The answer is its rows after the last step, each with its two border cells.
 */
public record Plate(int size, int steps) implements Problem<double[][]>, Serializable {
    public static final String USAGE = """
            Solves the heat equation on a square plate.
              --size N         cells along one side (default 1000)
              --steps N        time steps (default 2000)
            """;

    public static Plate of(Command command) {
        command.operands(0);
        return new Plate(
                command.number("--size", 1000, 1, 1_000_000), command.number("--steps", 2000, 0, Integer.MAX_VALUE));
    }

    /** The rows that come before one of several even parts. */
    public int rowsBefore(int part, int parts) {
        return (int) ((long) size * part / parts);
    }

    /** Rows 0 and size + 1 are borders. */
    public double[] initialRow(int row) {
        double[] cells = new double[size + 2];
        Arrays.fill(cells, row == 0 ? 100 : 20);
        cells[0] = 100 - 80.0 * row / (size + 1);
        return cells;
    }

    @Override
    public double[][] solveSequentially() {
        Grid grid = new Grid(this, 0, 1);
        for (int step = 0; step < steps; step++) {
            grid.compute(1, size);
            grid.advance();
        }
        return grid.rows();
    }

    @Override
    public boolean agree(double[][] answer, double[][] sequential) {
        return Arrays.deepEquals(answer, sequential);
    }

    @Override
    public String summary(double[][] rows) {
        double sum = 0;
        for (double[] row : rows) {
            for (int column = 1; column <= size; column++) {
                sum += row[column];
            }
        }
        return String.format(Locale.ROOT, "After %d steps, the %d x %d cells have a mean of %.12f degrees.",
                steps, size, size, sum / size / size);
    }

    @Override
    public Stream<String> table(double[][] rows) {
        return Stream.of(rows)
                .map(row -> Arrays.stream(row, 1, size + 1).mapToObj(Double::toString).collect(Collectors.joining(",")));
    }
}
