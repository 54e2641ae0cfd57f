import java.util.*;
import java.util.concurrent.*;
import jp.lang.Async;

/** The lambda of an asynchronous call stays at the caller, and the call in it copies as any other does. */
class AsynchronousCalls {
    static remote class Strip {
        void relax(double[] line) { line[1] = line[0] + line[1]; }

        double[] scaled(double[] row) { row[0] *= 2; return row; }

        double sum(double[] weights, int step) { return weights[step]; }
    }

    static double one(Strip strip, double[] line) {
        Async.run(strip, s -> s.relax(line)).join(); // error: copy
        return line[1];
    }

    static void group(List<Strip> strips, double[] line) {
        Async.runAll(strips, s -> s.relax(line)).join(); // error: the other copies will not have
    }

    static double fetched(Strip strip, double[][] rows) {
        List<CompletableFuture<double[]>> results = new ArrayList<>();
        for (double[] row : rows) results.add(Async.call(strip, s -> s.scaled(row)));
        for (int i = 0; i < rows.length; i++) rows[i] = results.get(i).join();
        return rows[0][0];
    }

    static double onlyReads(List<Strip> strips, double[] weights, int[] step) {
        return Async.reduce(strips, s -> s.sum(weights, step[0]++), 0.0, Double::sum).join() + weights[0];
    }
}
