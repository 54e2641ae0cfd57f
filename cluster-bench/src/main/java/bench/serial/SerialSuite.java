package bench.serial;

import bench.Jmh;
import bench.Measurement;
import bench.Options;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs the serialization benchmarks, and prints their tables and targets. */
public final class SerialSuite {
    private static final List<String> COPIERS = List.of("Fory", "KaRMI");
    private static final Duration MEASURE = Duration.ofMillis(600);

    private final Options options;
    private final Targets targets = new Targets("Serialization targets");
    private final Table times = new Table("Write and read, in microseconds", headings(Contender.NAMES));
    private final Table sizes = new Table("Bytes on the wire / bytes allocated", headings(Contender.NAMES));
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
            suite.times.print();
            suite.sizes.print();
            suite.copies.print();
            ColdStart.run(options, nodeClasses, suite.targets);
        }
        Growth.run(options, suite.targets);
        suite.targets.print();
    }

    static List<String> headings(List<String> contenders) {
        return Stream.concat(Stream.of("Graph"), contenders.stream()).toList();
    }

    private void writeAndRead(Shape shape, NodeClasses nodeClasses) throws IOException, InterruptedException {
        String row = "write and read " + shape.title;
        if (!options.selects(row)) {
            return;
        }
        Map<String, Long> bytes = new LinkedHashMap<>();
        for (String name : Contender.NAMES) {
            Trial.size(nodeClasses, shape, name, false).ifPresent(size -> bytes.put(name, size));
        }
        Map<String, Measurement> results = measure(shape, "writeAndRead", bytes.keySet());
        List<String> timeCells = new ArrayList<>(List.of(shape.title));
        List<String> sizeCells = new ArrayList<>(List.of(shape.title));
        for (String name : Contender.NAMES) {
            Measurement result = results.get(name);
            timeCells.add(result == null ? "overflows" : result.nanos().format(1000));
            sizeCells.add(result == null ? "" : bytes.get(name) + " / " + result.allocated());
        }
        times.add(timeCells);
        sizes.add(sizeCells);
        judge(row, results, 1);
    }

    private void copy(Shape shape, NodeClasses nodeClasses) throws IOException, InterruptedException {
        String row = "copy " + shape.title;
        if (!options.selects(row)) {
            return;
        }
        List<String> able = new ArrayList<>();
        for (String name : COPIERS) {
            if (shape != Shape.LIST
                    || Trial.size(nodeClasses, shape, name, true).isPresent()) {
                able.add(name);
            }
        }
        Map<String, Measurement> results = measure(shape, "copy", able);
        List<String> cells = new ArrayList<>(List.of(shape.title));
        for (String name : COPIERS) {
            Measurement result = results.get(name);
            cells.add(result == null ? "overflows" : result.nanos().format(1000) + " / " + result.allocated());
        }
        copies.add(cells);
        judge(row, results, shape == Shape.TREE_500 || shape == Shape.TREE_50000 ? 0.5 : 1);
    }

    private void judge(String row, Map<String, Measurement> results, double limit) {
        Measurement ours = Objects.requireNonNull(results.get("KaRMI"), row);
        Measurement fory = results.get("Fory");
        if (fory != null) {
            targets.atMost(row + ", times Fory's", ours.times(fory), limit);
        }
    }

    /** Whether a recursive peer overflows on the list depends on what the JIT has compiled, so it can happen late. */
    private Map<String, Measurement> measure(Shape shape, String method, Collection<String> contenders) {
        if (shape != Shape.LIST) {
            return takeTurns(shape, method, contenders);
        }
        Map<String, Measurement> results = new HashMap<>();
        for (String name : contenders) {
            try {
                results.putAll(takeTurns(shape, method, List.of(name)));
            } catch (IllegalStateException e) {
                if (!Trial.isOverflow(e)) {
                    throw e;
                }
            }
        }
        return results;
    }

    /** No target depends on the JDK or Kryo, so they get one turn. */
    private Map<String, Measurement> takeTurns(Shape shape, String method, Collection<String> contenders) {
        // With 500 classes there are a thousand methods for the JIT to compile.
        Duration warmUp = Duration.ofMillis(shape == Shape.MIXED ? 12_000 : shape == Shape.PARTLY_MIXED ? 3000 : 1400);
        Map<String, Measurement> results = new HashMap<>();
        for (boolean rivals : new boolean[] {false, true}) {
            List<Jmh.Case> cases = contenders.stream()
                    .filter(name -> COPIERS.contains(name) == rivals)
                    .map(name -> Map.of("shape", shape.name(), "contender", name))
                    .map(parameters -> new Jmh.Case(GraphBenchmark.class, method, parameters, warmUp, MEASURE))
                    .toList();
            Jmh.takeTurns(cases, rivals ? options.rounds() : 1)
                    .forEach((turn, result) -> results.put(turn.parameters().get("contender"), result));
        }
        return results;
    }
}
