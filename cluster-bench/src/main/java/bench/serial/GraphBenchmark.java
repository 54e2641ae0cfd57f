package bench.serial;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** One contender on one shape. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class GraphBenchmark {
    @Param
    public Shape shape;

    @Param({"JDK", "Kryo", "Fory", "KaRMI"})
    public String contender;

    private @Nullable NodeClasses nodeClasses;
    private Contender serializer;
    private Object graph;

    /** The first operation generates code, so it runs here, and its result is checked. */
    @Setup
    public void setUp(BenchmarkParams benchmark) throws IOException, ReflectiveOperationException {
        ClassLoader loader = Node.class.getClassLoader();
        if (shape == Shape.MIXED || shape == Shape.PARTLY_MIXED) {
            nodeClasses = new NodeClasses();
            loader = nodeClasses.loader();
        }
        List<Class<?>> classes = new ArrayList<>();
        graph = shape.build(loader, classes);
        serializer = Contender.named(contender, loader, classes);
        Object result = benchmark.getBenchmark().endsWith("copy") ? copy() : writeAndRead();
        if (result == graph || Shape.digest(result) != Shape.digest(graph)) {
            throw new IllegalStateException(contender + " did not give a copy of the " + shape.title);
        }
    }

    @TearDown
    public void tearDown() throws IOException {
        if (nodeClasses != null) {
            nodeClasses.close();
        }
    }

    @Benchmark
    public @Nullable Object writeAndRead() throws IOException, ClassNotFoundException {
        serializer.write(graph);
        return serializer.read();
    }

    @Benchmark
    public Object copy() {
        return serializer.copy(graph);
    }
}
