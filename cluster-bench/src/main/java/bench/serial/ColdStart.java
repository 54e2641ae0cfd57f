package bench.serial;

import bench.Options;
import bench.Samples;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The time from the launch of a JVM until it has written its first graph. */
final class ColdStart {
    private ColdStart() {}

    /** The measured JVM. */
    static final class FirstWrite {
        private FirstWrite() {}

        public static void main(String[] args) throws IOException, ReflectiveOperationException {
            ClassLoader loader = FirstWrite.class.getClassLoader();
            List<Class<?>> classes = new ArrayList<>();
            Object graph = Shape.valueOf(args[0]).build(loader, classes);
            System.out.println(Contender.named(args[1], loader, classes).write(graph));
        }
    }

    static void run(Options options, NodeClasses nodeClasses, Targets targets)
            throws IOException, InterruptedException {
        Table table = new Table("From JVM start to the first write, in ms", SerialSuite.headings(Contender.NAMES));
        for (Shape shape : List.of(Shape.INTS, Shape.MIXED)) {
            String row = "cold start " + shape.title;
            if (!options.selects(row)) {
                continue;
            }
            Map<String, Samples> results = new LinkedHashMap<>();
            for (int round = 0; round < 2 * options.rounds() + 1; round++) {
                // No target depends on Kryo or Fory, and Fory takes seconds.
                for (String name : round == 0 ? Contender.NAMES : List.of("JDK", "KaRMI")) {
                    ChildJvm.Result result = ChildJvm.run(
                            "-cp", nodeClasses.classPath(), FirstWrite.class.getName(), shape.name(), name);
                    results.computeIfAbsent(name, unused -> new Samples()).add((double) result.nanos());
                }
            }
            table.add(Stream.concat(
                            Stream.of(shape.title), results.values().stream().map(times -> times.format(1e6)))
                    .toList());
            double ours = Objects.requireNonNull(results.get("KaRMI")).median();
            targets.atMost(
                    row + ", times the JDK's",
                    ours / Objects.requireNonNull(results.get("JDK")).median(),
                    2);
        }
        table.print();
    }
}
