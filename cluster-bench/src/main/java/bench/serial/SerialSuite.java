package bench.serial;

import bench.Measurement;
import bench.Options;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs the serialization benchmarks, and prints their tables and targets. */
public final class SerialSuite {
    private static final List<String> RIVALS = List.of("Fory", "KaRMI");
    private static final List<String> WRITERS = List.of("JDK", "Kryo", "Fory", "KaRMI", ByHand.NAME);
    private static final List<String> COPIERS = List.of("Fory", "KaRMI", ByHand.NAME);

    private final Options options;
    private final Targets targets = new Targets("Serialization targets");
    private final Table times =
            new Table("Write and read, in microseconds", headings(WRITERS)).charted("serialization");
    private final Table sizes = new Table("Bytes on the wire / bytes allocated", headings(WRITERS));
    private final Table copies = new Table("Deep copy, in microseconds / bytes allocated", headings(COPIERS));

    private SerialSuite(Options options) {
        this.options = options;
    }

    public static void run(Options options) throws IOException, InterruptedException {
        SerialSuite suite = new SerialSuite(options);
        try (NodeClasses nodeClasses = new NodeClasses()) {
            for (Shape shape : Shape.values()) {
                suite.writeAndRead(shape, nodeClasses);
                suite.copy(shape, nodeClasses);
            }
            System.err.println();
            suite.times.print();
            suite.sizes.print();
            suite.copies.print();
            ColdStart.run(options, nodeClasses, suite.targets);
        }
        GraphGrowth.run(options, suite.targets);
        suite.targets.print();
    }

    static List<String> headings(List<String> contenders) {
        return Stream.concat(Stream.of("Graph"), contenders.stream()).toList();
    }

    private void writeAndRead(Shape shape, NodeClasses nodeClasses) throws IOException {
        String row = "write and read " + shape.title;
        if (!shape.isSelected(options, row)) {
            return;
        }
        Race race = new Race(nodeClasses, shape, false);
        // No target depends on these, so they get one round.
        race.run(shape.hasManyClasses() ? List.of("JDK", "Kryo") : List.of("JDK", "Kryo", ByHand.NAME), 1);
        race.run(RIVALS, roundsFor(shape));
        List<String> timeCells = new ArrayList<>(List.of(shape.title));
        List<String> sizeCells = new ArrayList<>(List.of(shape.title));
        for (String name : WRITERS) {
            Measurement result = race.results.get(name);
            timeCells.add(result == null ? absent(name) : result.nanos().format(1000));
            sizeCells.add(result == null ? "" : race.sizes.get(name) + " / " + result.allocated());
        }
        times.add(timeCells);
        sizes.add(sizeCells);
        judge(row, race.results, 1);
    }

    private void copy(Shape shape, NodeClasses nodeClasses) throws IOException {
        String row = "copy " + shape.title;
        if (!shape.isSelected(options, row)) {
            return;
        }
        Race race = new Race(nodeClasses, shape, true);
        if (!shape.hasManyClasses()) {
            race.run(List.of(ByHand.NAME), 1);
        }
        race.run(RIVALS, roundsFor(shape));
        List<String> cells = new ArrayList<>(List.of(shape.title));
        for (String name : COPIERS) {
            Measurement result = race.results.get(name);
            cells.add(result == null ? absent(name) : result.nanos().format(1000) + " / " + result.allocated());
        }
        copies.add(cells);
        judge(row, race.results, shape == Shape.TREE_500 || shape == Shape.TREE_50000 ? 0.5 : 1);
    }

    private static String absent(String contender) {
        return contender.equals(ByHand.NAME) ? "" : Worker.OVERFLOWS;
    }

    /** With 500 classes, Fory's start and the JIT's work take some twenty seconds a round. */
    private int roundsFor(Shape shape) {
        return shape == Shape.MIXED ? (options.rounds() + 2) / 3 : options.rounds();
    }

    private void judge(String row, Map<String, Measurement> results, double limit) {
        Measurement ours = Objects.requireNonNull(results.get("KaRMI"), row);
        Measurement fory = results.get("Fory");
        if (fory != null) {
            targets.atMost(row + ", times Fory's", ours.times(fory), limit);
        }
    }
}
