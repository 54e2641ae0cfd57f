package bench.sharing;

import bench.Commands;
import bench.Options;
import bench.Samples;
import bench.Scratch;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures each kernel on two threads, on one node and on two. The form for threads is the same source without its marks. */
public final class SharedKernels {
    private static final double MILLIS = 1e6;
    private static final double KILOBYTES = 1000;
    private static final double ON_ONE_NODE = 1.1;

    /** In one JVM. Only the last counts, since two JVMs that compile at once leave no core for the kernel. */
    private static final int RUNS = 2;

    /** @param halo the elements that a hand-written version sends to its neighbour, so many times a step; zero for none */
    private record Kernel(String name, String title, int size, int steps, double target, int halo, int exchanges) {}

    private static final List<Kernel> KERNELS = List.of(
            new Kernel("Relaxation", "red-black relaxation, 2,000 rows of 2,000", 2000, 300, 1.4, 2000, 2),
            new Kernel("Stencil", "3-D stencil on flat arrays of 160^3", 160, 400, 1.4, 160 * 160, 1),
            new Kernel("Forces", "all-pairs forces, 3,000 bodies", 3000, 150, 1.5, 0, 0),
            new Kernel("Gradients", "sparse conjugate gradients, 490,000 unknowns", 700, 700, 1.5, 0, 0),
            new Kernel("Elimination", "elimination with pivoting, 2,000 by 2,000", 2000, 0, 2.5, 0, 0),
            new Kernel("Statics", "reading a shared static", 1_000_000_000, 255, 1.2, 0, 0));

    private final Table times = new Table(
            "Shared arrays, in milliseconds", List.of("sharing", "2 threads", "No marks, 1 node", "1 node", "2 nodes"));
    private final Table bytes =
            new Table("Shared arrays, in kilobytes a step", List.of("sharing", "Halo exchange by hand", "2 nodes"));
    private final Targets targets = new Targets("Targets for shared arrays");
    private final Path threads;
    private final Path unmarked;
    private final Path marked;

    private SharedKernels(Path folder) throws IOException, InterruptedException {
        threads = writeSources(folder.resolve("threads"), "(?m)@Shared |^remote |^import jp\\..*", "Barrier");
        unmarked = writeSources(folder.resolve("unmarked"), "(?m)@Shared |^remote ");
        marked = writeSources(folder.resolve("marked"), "^$", "Bytes");
        Commands.run(Commands.javac(compiling(threads)));
        Commands.run(Commands.jpc(compiling(marked)));
        Commands.run(Commands.jpc(compiling(unmarked)));
    }

    public static void run(Options options) throws IOException, InterruptedException {
        List<Kernel> selected = KERNELS.stream()
                .filter(kernel -> options.selects("sharing " + kernel.title))
                .toList();
        if (selected.isEmpty()) {
            return;
        }
        try (Scratch folder = new Scratch()) {
            SharedKernels bench = new SharedKernels(folder.path());
            for (Kernel kernel : selected) {
                bench.measureTimes(kernel, options.rounds());
                if (kernel.halo > 0) {
                    bench.measureBytes(kernel);
                }
            }
            bench.times.print();
            bench.bytes.print();
            bench.targets.print();
        }
    }

    private static Path writeSources(Path folder, String removed, String... others) throws IOException {
        List<String> names = new ArrayList<>(List.of(others));
        names.add("Solve");
        KERNELS.forEach(kernel -> names.add(kernel.name));
        Files.createDirectory(folder);
        for (String name : names) {
            String source = Scratch.resource(SharedKernels.class, name + ".java");
            Files.writeString(folder.resolve(name + ".java"), source.replaceAll(removed, ""));
        }
        return folder;
    }

    private static List<Path> sourcesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    private static Object[] compiling(Path folder) throws IOException {
        return Stream.concat(Stream.of("-d", folder), sourcesIn(folder).stream())
                .toArray();
    }

    private void measureTimes(Kernel kernel, int rounds) throws IOException, InterruptedException {
        List<ProcessBuilder> forms = List.of(
                Commands.java("-cp", threads),
                Commands.javaparty("-np", 1, "-cp", unmarked),
                Commands.javaparty("-np", 1, "-cp", marked),
                Commands.javaparty("-np", 2, "-cp", marked));
        List<Samples> samples = new ArrayList<>();
        for (ProcessBuilder form : forms) {
            form.command().addAll(List.of("Solve", kernel.name, "" + kernel.size, "" + kernel.steps, "" + RUNS));
            samples.add(new Samples());
        }
        Map<String, String> results = new HashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (int form = 0; form < forms.size(); form++) {
                String[] last =
                        Commands.run(forms.get(form)).lines().get(RUNS - 1).split(" ", 2);
                samples.get(form).add(Double.parseDouble(last[0]));
                results.put(last[1], String.join(" ", forms.get(form).command()));
            }
        }
        if (results.size() > 1) {
            throw new IOException("The forms of a kernel disagree: " + results);
        }
        times.add(Stream.concat(Stream.of(kernel.title), samples.stream().map(form -> form.format(MILLIS)))
                .toList());
        targets.atMost(
                kernel.title + ": no marks / threads",
                samples.get(1).over(samples.get(0)).median(),
                ON_ONE_NODE);
        targets.atMost(
                kernel.title + ": 1 node / threads",
                samples.get(2).over(samples.get(0)).median(),
                ON_ONE_NODE);
        targets.atMost(
                kernel.title + ": 2 nodes / threads",
                samples.get(3).over(samples.get(0)).median(),
                kernel.target);
    }

    private void measureBytes(Kernel kernel) throws IOException, InterruptedException {
        List<Double> perStep = Commands.run(Commands.javaparty(
                        "-np",
                        2,
                        "-Djp.profile=true",
                        "-cp",
                        marked,
                        "Bytes",
                        kernel.name,
                        kernel.size,
                        kernel.halo,
                        kernel.exchanges))
                .lines()
                .stream()
                .map(Double::valueOf)
                .toList();
        bytes.add(List.of(
                kernel.title, Samples.figure(perStep.get(1) / KILOBYTES), Samples.figure(perStep.get(0) / KILOBYTES)));
        targets.atMost(kernel.title + ": bytes / a halo exchange's", perStep.get(0) / perStep.get(1), 2);
    }
}
