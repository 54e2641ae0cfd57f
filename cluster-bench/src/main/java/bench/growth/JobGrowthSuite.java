package bench.growth;

import bench.Commands;
import bench.Options;
import bench.Scratch;
import bench.Verdict;
import bench.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs jobs of growing size through the stages of {@code Patterns}, and prints a table for each stage. */
public final class JobGrowthSuite {
    private static final List<Integer> SIZES = List.of(2, 4, 8, 16, 32, 64);

    /** With the default time-out, each link has one beat in this time. */
    private static final int BEAT_SECONDS = 4;

    /** Longer than it takes the launcher to send its first beats. */
    private static final int SETTLING_MILLIS = 700;

    /** Longer than a node keeps idle connections, even after it has closed them twice before. */
    private static final int IDLE_SESSION_SECONDS = 10;

    /** A job of no more nodes closes nothing. */
    private static final int SMALL_JOB = 5;

    final Sheet empty = new Sheet("An empty job, from its start to its last shutdown hook", "Segments", "KB sent");
    final Sheet idle = new Sheet("An idle job", "Segments a second");
    final Sheet ring = new Sheet("A ring with a barrier", "Messages a step", "Live heap, MB");
    final Sheet mesh =
            new Sheet("All to all with a barrier", "Messages a step", "Live heap, MB", "Segments a second, once idle");

    final Path classes;

    JobGrowthSuite(Scratch scratch) throws IOException, InterruptedException {
        classes = scratch.path();
        Path source = scratch.write("Patterns.java", Scratch.resource(JobGrowthSuite.class, "Patterns.java"));
        Commands.run(Commands.jpc("--no-aggregate", "-d", classes, source));
    }

    public static void run(Options options) throws IOException, InterruptedException {
        if (!options.selects("growth")) {
            return;
        }
        if (!Files.isReadable(Path.of("/proc/self/status")) || !isOnPath("ss")) {
            Report.CURRENT.add(
                    Verdict.unmeasured("Growth with the number of nodes", "it needs Linux, and ss on the PATH"));
            return;
        }
        try (Scratch scratch = new Scratch()) {
            JobGrowthSuite growth = new JobGrowthSuite(scratch);
            if (options.full()) {
                for (String transport : List.of("tcp", "shm")) {
                    growth.startAndEnd(transport, SIZES);
                    growth.stages(transport, SIZES, 3 * BEAT_SECONDS);
                }
            } else {
                growth.stages("tcp", List.of(2, 8, 32), BEAT_SECONDS);
            }
            Stream.of(growth.empty, growth.idle, growth.ring, growth.mesh).forEach(sheet -> sheet.table.print());
        }
    }

    private static boolean isOnPath(String command) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, command)));
    }

    /** The time-out is so long that each link has just one beat, however slow the start is. */
    void startAndEnd(String transport, List<Integer> sizes) throws IOException, InterruptedException {
        for (int nodes : sizes) {
            try (WatchedJob job =
                    new WatchedJob(transport, nodes, classes, "--node-timeout", "1h", "Patterns", "empty")) {
                job.await();
                WatchedJob.Look look = settled(job);
                empty.add(
                        job,
                        look,
                        List.of(
                                segments(look),
                                Sheet.each(look, usage -> usage.sockets().bytes() / 1024.0)));
                job.finish();
            }
        }
    }

    private static WatchedJob.Look settled(WatchedJob job) throws IOException, InterruptedException {
        WatchedJob.Look last = job.look();
        while (true) {
            Thread.sleep(SETTLING_MILLIS);
            WatchedJob.Look next = job.look();
            if (segments(next).equals(segments(last))) {
                return next;
            }
            last = next;
        }
    }

    /** One job works at a time, but all stand idle together, which saves most of the waiting. */
    void stages(String transport, List<Integer> sizes, int idleSeconds) throws IOException, InterruptedException {
        List<WatchedJob> jobs = new ArrayList<>();
        try {
            for (int nodes : sizes) {
                jobs.add(new WatchedJob(transport, nodes, classes, "-Djp.profile=true", "Patterns", "stages"));
                jobs.get(jobs.size() - 1).await();
            }
            List<List<Double>> beats = beats(jobs, idleSeconds);
            List<List<List<Double>>> rings = new ArrayList<>();
            for (WatchedJob job : jobs) {
                idle.add(job, job.look(), List.of(beats.get(rings.size())));
                rings.add(exchange(job));
            }
            TimeUnit.SECONDS.sleep(Collections.max(sizes) > SMALL_JOB ? IDLE_SESSION_SECONDS : 0);
            List<List<List<Double>>> meshes = new ArrayList<>();
            List<WatchedJob.Look> looks = new ArrayList<>();
            for (WatchedJob job : jobs) {
                ring.add(job, job.look(), rings.get(looks.size()));
                meshes.add(exchange(job));
                looks.add(job.look());
            }
            beats = beats(jobs, idleSeconds);
            for (int i = 0; i < jobs.size(); i++) {
                mesh.add(
                        jobs.get(i),
                        looks.get(i),
                        List.of(meshes.get(i).get(0), meshes.get(i).get(1), beats.get(i)));
                jobs.get(i).finish();
            }
        } finally {
            jobs.forEach(WatchedJob::close);
        }
    }

    /** Runs the next stage, and gives each node's messages a step, and its heap. */
    private static List<List<Double>> exchange(WatchedJob job) throws IOException {
        job.resume();
        List<String[]> nodes = Stream.of(job.await().split(" ", -1))
                .map(figures -> figures.split(",", -1))
                .toList();
        return List.of(
                nodes.stream().map(node -> Double.parseDouble(node[0])).toList(),
                nodes.stream()
                        .map(node -> Long.parseLong(node[1]) / Sheet.MEGABYTE)
                        .toList());
    }

    /** For each job, the segments that its processes send in a second. */
    private static List<List<Double>> beats(List<WatchedJob> jobs, int seconds)
            throws IOException, InterruptedException {
        Thread.sleep(SETTLING_MILLIS);
        List<WatchedJob.Look> first = new ArrayList<>();
        for (WatchedJob job : jobs) {
            first.add(job.look());
        }
        List<List<Double>> rates = new ArrayList<>();
        for (WatchedJob job : jobs) {
            WatchedJob.Look before = first.get(rates.size());
            TimeUnit.NANOSECONDS.sleep(before.nanos() + TimeUnit.SECONDS.toNanos(seconds) - System.nanoTime());
            WatchedJob.Look after = job.look();
            double passed = (after.nanos() - before.nanos()) / 1e9;
            rates.add(IntStream.rangeClosed(0, job.nodes)
                    .mapToObj(i -> (segments(after).get(i) - segments(before).get(i)) / passed)
                    .toList());
        }
        return rates;
    }

    private static List<Double> segments(WatchedJob.Look look) {
        return Sheet.each(look, usage -> usage.sockets().segments());
    }
}
