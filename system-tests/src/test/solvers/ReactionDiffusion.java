import java.util.*;
import java.util.concurrent.*;

/**
 * The Gray-Scott model on a torus. All threads work on one pair of grids, each on a band of rows, and meet at a barrier
 * after they have computed a step and after they have written it back.
 */
public class ReactionDiffusion {
    static final int SIZE = 24;
    static final int STEPS = 60;
    static final int THREADS = 4;

    public static void main(String[] args) throws InterruptedException {
        for (Parameters parameters : List.of(Parameters.SPOTS, Parameters.STRIPES)) {
            simulate(parameters);
        }
    }

    static void simulate(Parameters parameters) throws InterruptedException {
        Field field = new Field(SIZE);
        field.seed(new Random(7), 5);
        CyclicBarrier barrier = new CyclicBarrier(THREADS); //-
        //+ jp.sync.Barrier barrier = jp.sync.BarrierFactory.createBarrier(THREADS);
        List<Band> bands = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            bands.add(new Band(
                    field, // error: copy of field
                    barrier, // error: Use a jp.sync.Barrier
                    parameters,
                    SIZE * i / THREADS,
                    SIZE * (i + 1) / THREADS));
        }
        for (Band band : bands) band.start();
        Summary summary = new Summary();
        for (Band band : bands) {
            band.join();
            summary.add(band.summary());
        }
        System.out.println(parameters.name() + ": " + summary);
        System.out.print(field.picture());
    }
}

record Parameters(String name, double diffusionU, double diffusionV, double feed, double kill) {
    static final Parameters SPOTS = new Parameters("spots", 0.16, 0.08, 0.035, 0.065);
    static final Parameters STRIPES = new Parameters("stripes", 0.16, 0.08, 0.060, 0.062);
}

/** What a band has seen of the second substance. */
class Summary {
    double highest;
    double change;
    long updates;

    void note(double before, double after) {
        highest = Math.max(highest, after);
        change += Math.abs(after - before);
        updates++;
    }

    void add(Summary other) {
        highest = Math.max(highest, other.highest);
        change += other.change;
        updates += other.updates;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "highest %.9f, change %.9f in %d updates", highest, change, updates);
    }
}

/** The concentrations of the two substances. */
class Field { //-
//+ remote class Field {
    private static final String SHADES = " .:-=+*#";

    final int size;
    final double[][] u;
    final double[][] v;

    Field(int size) {
        this.size = size;
        u = new double[size][size];
        v = new double[size][size];
        for (double[] row : u) Arrays.fill(row, 1);
    }

    void seed(Random random, int drops) {
        for (int drop = 0; drop < drops; drop++) {
            int top = random.nextInt(size);
            int left = random.nextInt(size);
            for (int i = top; i < top + 3; i++) {
                for (int j = left; j < left + 3; j++) {
                    u[wrap(i)][wrap(j)] = 0.5;
                    v[wrap(i)][wrap(j)] = 0.25 + random.nextDouble() / 100;
                }
            }
        }
    }

    int wrap(int index) {
        return Math.floorMod(index, size);
    }

    String picture() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < size; i += 2) {
            for (int j = 0; j < size; j++) {
                int shade = (int) (v[i][j] * 2.5 * SHADES.length());
                text.append(SHADES.charAt(Math.min(shade, SHADES.length() - 1)));
            }
            text.append("|\n");
        }
        return text.toString();
    }
}

remote class Band extends Thread {
    private final Field field;
    private final CyclicBarrier barrier; //-
    //+ private final jp.sync.Barrier barrier;
    private final Parameters parameters;
    private final int from;
    private final int to;
    private final int size;
    private final double[][] nextU;
    private final double[][] nextV;
    private final Summary summary = new Summary();

    Band(Field field, CyclicBarrier barrier, Parameters parameters, int from, int to) { //-
    //+ Band(Field field, jp.sync.Barrier barrier, Parameters parameters, int from, int to) {
        this.field = field;
        this.barrier = barrier;
        this.parameters = parameters;
        this.from = from;
        this.to = to;
        size = field.size;
        nextU = new double[to - from][size];
        nextV = new double[to - from][size];
    }

    Summary summary() {
        return summary;
    }

    @Override
    public void run() {
        for (int step = 0; step < ReactionDiffusion.STEPS; step++) {
            for (int i = from; i < to; i++) computeRow(i);
            meet();
            for (int i = from; i < to; i++) {
                System.arraycopy(nextU[i - from], 0, field.u[i], 0, size);
                System.arraycopy(nextV[i - from], 0, field.v[i], 0, size);
            }
            meet();
        }
    }

    private void meet() {
        try {
            barrier.await(); //-
            //+ barrier.sync();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private void computeRow(int i) {
        int above = (i + size - 1) % size;
        int below = (i + 1) % size;
        double[] u = field.u[i];
        double[] v = field.v[i];
        double[] flowU = laplacian(field.u[above], u, field.u[below]);
        double[] flowV = laplacian(field.v[above], v, field.v[below]);
        for (int j = 0; j < size; j++) {
            double reaction = u[j] * v[j] * v[j];
            double loss = (parameters.feed() + parameters.kill()) * v[j];
            nextU[i - from][j] = u[j] + parameters.diffusionU() * flowU[j] - reaction + parameters.feed() * (1 - u[j]);
            nextV[i - from][j] = v[j] + parameters.diffusionV() * flowV[j] + reaction - loss;
            summary.note(v[j], nextV[i - from][j]);
        }
    }

    private static double[] laplacian(double[] above, double[] row, double[] below) {
        int size = row.length;
        double[] flow = new double[size];
        for (int j = 0; j < size; j++) {
            flow[j] = above[j] + below[j] + row[(j + size - 1) % size] + row[(j + 1) % size] - 4 * row[j];
        }
        return flow;
    }
}
