package bench.serial;

import bench.Options;
import bench.Samples;
import bench.Table;
import bench.Targets;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How time and allocation grow with the graph, up to a list of ten million nodes on a default stack. */
final class GraphGrowth {
    private static final int SMALL = 50_000;
    private static final int LARGE = 5_000_000;

    private GraphGrowth() {}

    /** The measured JVM. Prints a node's nanoseconds, those in collector pauses, and bytes: written and read, then copied. */
    static final class OneSize {
        private OneSize() {}

        public static void main(String[] args) throws IOException, ReflectiveOperationException {
            int size = Integer.parseInt(args[1]);
            Contender karmi = new KarmiContender(OneSize.class.getClassLoader());
            Object warmUp = build(args[0], SMALL);
            Object graph = build(args[0], size);
            for (boolean copying : new boolean[] {false, true}) {
                for (int i = 0; i < 30; i++) {
                    pass(karmi, warmUp, copying);
                }
                if (Shape.digest(pass(karmi, graph, copying)) != Shape.digest(graph)) {
                    throw new IllegalStateException("The graph did not arrive whole");
                }
                int repeats = Math.max(1, LARGE / size);
                double nodes = (double) repeats * size;
                long[] before = counters();
                for (int i = 0; i < repeats; i++) {
                    pass(karmi, graph, copying);
                }
                long[] after = counters();
                for (int i = 0; i < after.length; i++) {
                    System.out.print((double) (after[i] - before[i]) / nodes + " ");
                }
            }
            System.out.println();
        }

        private static Object build(String kind, int size) throws ReflectiveOperationException {
            return kind.equals("tree") ? Shape.tree(size) : Shape.list(size);
        }

        private static @Nullable Object pass(Contender karmi, Object graph, boolean copying)
                throws IOException, ClassNotFoundException {
            if (copying) {
                return karmi.copy(graph);
            }
            karmi.write(graph);
            return karmi.read();
        }

        private static long[] counters() {
            long pauses = ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                    .sum();
            long allocated = ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
            return new long[] {System.nanoTime(), pauses * 1_000_000, allocated};
        }
    }

    static void run(Options options, Targets targets) throws IOException, InterruptedException {
        Table table = new Table(
                "Cost of one node as the graph grows",
                List.of("Graph", "Write and read, ns", "in pauses", "bytes", "Copy, ns", "in pauses", "bytes"));
        for (String kind : List.of("tree", "list")) {
            if (!options.selectsExtra("large " + kind)) {
                continue;
            }
            double[] small = measure(table, kind, SMALL);
            measure(table, kind, 500_000);
            double[] large = measure(table, kind, LARGE);
            // Linear would be 1. Half as much again allows for tables that double, and for the machine's noise.
            String row = "large " + kind + ", a node of 5,000,000 over one of 50,000, ";
            targets.atMost(row + "time", large[0] / small[0], 1.5);
            targets.atMost(row + "bytes", large[2] / small[2], 1.5);
        }
        if (options.selects("list of ten million")) {
            targets.atLeast("nodes of a linked list that arrive, written or copied", arriving(table), 2 * LARGE);
        }
        table.print();
    }

    /** The measured JVM fails unless the list arrives whole, and says why. */
    private static int arriving(Table table) throws InterruptedException {
        try {
            measure(table, "list", 2 * LARGE);
            return 2 * LARGE;
        } catch (IOException e) {
            return 0;
        }
    }

    private static double[] measure(Table table, String kind, int size) throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        // The first touch of a page would be charged to the graph. Only the longest list needs the larger heap.
        String heap = size > LARGE ? "2g" : "1g";
        String line = ChildJvm.run(
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-XX:+AlwaysPreTouch",
                        "-cp",
                        classPath,
                        OneSize.class.getName(),
                        kind,
                        Integer.toString(size))
                .line();
        double[] figures = Arrays.stream(line.strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        String title = String.format(Locale.ROOT, "%s of %,d", kind, size);
        table.add(Stream.concat(Stream.of(title), Arrays.stream(figures).mapToObj(Samples::figure))
                .toList());
        return figures;
    }
}
