package bench.rmi;

import bench.Commands;
import bench.Options;
import bench.Samples;
import bench.Scratch;
import bench.Table;
import bench.Targets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What the RMI agent adds to the start of a program that loads many classes and uses no RMI. The classes are Hazelcast's. */
public final class AgentStart {
    private static final int CLASSES = 5000;
    private static final Path LIBRARY = Commands.ROOT.resolve("cluster-bench/target/peers/hazelcast.jar");
    private static final String AGENT = "-javaagent:" + Commands.ROOT.resolve("karmi-agent/target/karmi-agent.jar");

    private AgentStart() {}

    /** The measured JVM. It neither verifies nor runs the classes, which would hide some of the agent's share. */
    static final class ClassLoading {
        private ClassLoading() {}

        public static void main(String[] args) throws IOException, ClassNotFoundException {
            List<String> names = Files.readAllLines(Path.of(args[0]));
            for (int next = 0, loaded = 0; loaded < CLASSES; next++) {
                try {
                    Class.forName(names.get(next), false, ClassLoader.getSystemClassLoader());
                    loaded++;
                } catch (NoClassDefFoundError needsOptionalLibrary) {
                    // Another class takes its place.
                }
            }
        }
    }

    public static void run(Options options) throws IOException, InterruptedException {
        if (!options.selects("agent start")) {
            return;
        }
        Samples plain = new Samples();
        Samples withAgent = new Samples();
        try (Scratch folder = new Scratch();
                ZipFile jar = new ZipFile(LIBRARY.toFile())) {
            List<String> classes = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.startsWith("com/hazelcast/") && name.endsWith(".class"))
                    .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                    .toList();
            Path names = Files.write(folder.path().resolve("names"), classes);
            String path = Commands.ROOT.resolve("cluster-bench/target/classes") + File.pathSeparator + LIBRARY;
            String main = ClassLoading.class.getName();
            for (int turn = 0; turn < 2 * options.rounds() + 1; turn++) {
                plain.add((double)
                        Commands.run(Commands.java("-cp", path, main, names)).nanos());
                withAgent.add((double) Commands.run(Commands.java(AGENT, "-cp", path, main, names))
                        .nanos());
            }
        }
        Table table =
                new Table("Loading 5,000 classes without RMI, in ms", List.of("agent", "Plain", "With the agent"));
        table.add(List.of("from start to exit", plain.format(1e6), withAgent.format(1e6)));
        table.print();
        Targets targets = new Targets("Target for the agent");
        targets.atMost("start with the agent / without", withAgent.over(plain).median(), 1.1);
        targets.print();
    }
}
