package bench.jobs;

import bench.Commands;
import bench.Options;
import bench.Samples;
import bench.Scratch;
import bench.Table;
import bench.Targets;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;

/** Measures executors and forks, beside {@code ForkJoinPool} and Hazelcast. */
public final class TaskRows {
    private static final double MICROS = 1000;
    private static final double MILLIS = 1_000_000;

    /** It stays off the benchmarks' own class path, which the jobs of other rows inherit. */
    private static final Path HAZELCAST = Commands.ROOT.resolve("cluster-bench/target/peers/hazelcast.jar");

    private final Scratch folder;
    private final int rounds;
    private final Table table = new Table("Tasks", List.of("tasks", "JavaParty", "ForkJoinPool", "Hazelcast"));
    private final Targets targets = new Targets("Targets for tasks");

    private TaskRows(Scratch folder, int rounds) {
        this.folder = folder;
        this.rounds = rounds;
    }

    public static void run(Options options) throws IOException, InterruptedException {
        List<String> loads = List.of("empty", "uneven", "search", "fork").stream()
                .filter(load -> options.selects("tasks " + load))
                .toList();
        if (loads.isEmpty()) {
            return;
        }
        try (Scratch folder = new Scratch()) {
            Aggregation.compile(
                    folder, folder.write("TaskLoads.java", Scratch.resource(TaskRows.class, "TaskLoads.java")));
            TaskRows rows = new TaskRows(folder, 3 * options.rounds());
            for (String load : loads) {
                switch (load) {
                    case "empty" -> rows.empty();
                    case "uneven" -> rows.besidePool(2, load, "uneven tasks, in microseconds each", MICROS, 1.15);
                    case "search" -> rows.besidePool(2, load, "a tree search, in milliseconds", MILLIS, 1.15);
                    default -> rows.besidePool(1, load, "fork and join, not stolen, in nanoseconds", 1, 3);
                }
            }
            rows.table.print();
            rows.targets.print();
        }
    }

    private Figures job(int nodes, String load) throws IOException, InterruptedException {
        return new Figures(
                nodes,
                "tcp",
                "256m",
                "-J-XX:ActiveProcessorCount=1",
                "-cp",
                folder.path().toString(),
                "TaskLoads",
                Integer.toString(rounds),
                load);
    }

    private void besidePool(int nodes, String load, String title, double unit, double limit)
            throws IOException, InterruptedException {
        Figures job = job(nodes, load);
        Samples pool = job.of(load + "-pool");
        table.add(List.of(title, job.of(load).format(unit), pool.format(unit), ""));
        targets.atMost(
                title.substring(0, title.lastIndexOf(',')) + " / ForkJoinPool",
                job.of(load).over(pool).median(),
                limit);
    }

    private void empty() throws IOException, InterruptedException {
        Figures job = job(2, "empty");
        Samples ours = job.of("empty");
        Samples hazelcast = hazelcast();
        table.add(List.of(
                "empty tasks in a stream, in microseconds each",
                ours.format(MICROS),
                job.of("empty-pool").format(MICROS),
                hazelcast.format(MICROS)));
        table.add(List.of("the same, all on the other node", job.of("elsewhere").format(MICROS), "", ""));
        targets.atMost("an empty task, in microseconds", ours.median() / MICROS, 2);
        targets.atLeast("empty tasks a second / Hazelcast", hazelcast.median() / ours.median(), 50);
    }

    private Samples hazelcast() throws IOException, InterruptedException {
        Path source = folder.write("HazelcastTasks.java", Scratch.resource(TaskRows.class, "HazelcastTasks.java"));
        Commands.run(Commands.javac("-proc:none", "-nowarn", "-cp", HAZELCAST, "-d", folder.path(), source));
        int first;
        int second;
        try (ServerSocket one = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket two = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            first = one.getLocalPort();
            second = two.getLocalPort();
        }
        Process server = member(first, second, 0).start();
        try {
            Samples nanos = new Samples();
            Commands.run(member(second, first, rounds)).lines().forEach(line -> nanos.add(Double.parseDouble(line)));
            return nanos;
        } finally {
            server.destroyForcibly();
        }
    }

    private ProcessBuilder member(int port, int other, int turns) {
        String classPath = HAZELCAST + File.pathSeparator + folder.path();
        ProcessBuilder member = Commands.java(
                "-Xmx512m",
                // Hazelcast asks for these, for its best speed.
                "--add-modules=java.se",
                "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.management/sun.management=ALL-UNNAMED",
                "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED",
                "-cp",
                classPath,
                "HazelcastTasks",
                port,
                other,
                turns);
        // Hazelcast's own variables could turn its discovery and its usage reports on again.
        member.environment().keySet().removeIf(name -> name.startsWith("HZ_"));
        member.environment().put("HZ_PHONE_HOME_ENABLED", "false");
        return member;
    }
}
