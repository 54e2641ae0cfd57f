package bench.jobs;

import bench.Options;
import bench.Samples;
import bench.Scratch;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.util.List;

/** Measures a read of a cached copy, and mixes of reads and writes with and without caching. */
public final class CachingSuite {
    private CachingSuite() {}

    public static void run(Options options) throws IOException, InterruptedException {
        if (!options.selectsExtra("caching")) {
            return;
        }
        Table reads = new Table(
                "A cached read, in nanoseconds", List.of("caching", "Plain Java", "Cached", "System.nanoTime"));
        Table mixes = new Table(
                "Reads and writes, in microseconds a call", List.of("caching", "Uncached", "Cached", "Times uncached"));
        Targets targets = new Targets("Targets for caching");
        try (Scratch folder = new Scratch()) {
            Aggregation.compile(
                    folder, folder.write("Copies.java", Scratch.resource(CachingSuite.class, "Copies.java")));
            for (String transport : List.of("tcp", "shm")) {
                Figures job = new Figures(
                        transport,
                        "256m",
                        "-J-XX:CompileCommand=quiet",
                        "-J-XX:CompileCommand=dontinline,Copies::work",
                        "-cp",
                        folder.path().toString(),
                        "Copies",
                        Integer.toString(3 * options.rounds()));
                Samples plain = job.of("plain");
                Samples cached = job.of("cached");
                reads.add(List.of(
                        transport,
                        plain.format(1),
                        cached.format(1),
                        job.of("clock").format(1)));
                targets.atMost(
                        "a cached read / a plain call, " + transport,
                        cached.over(plain).median(),
                        10);
                for (int period : new int[] {2, 10, 100, 1000}) {
                    String title = "1 write in " + period + ", " + transport;
                    Samples without = job.of("uncached" + period);
                    Samples with = job.of("cached" + period);
                    double ratio = with.over(without).median();
                    mixes.add(List.of(title, without.format(1000), with.format(1000), Samples.figure(ratio)));
                    targets.atMost(title, ratio, 1.3);
                }
            }
        }
        reads.print();
        mixes.print();
        targets.print();
    }
}
