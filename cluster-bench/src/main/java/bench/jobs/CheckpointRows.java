package bench.jobs;

import bench.Options;
import bench.Samples;
import bench.Scratch;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Measures checkpoints of arrays, beside a raw write of as many bytes. The files go to {@code java.io.tmpdir}. */
public final class CheckpointRows {
    private static final double MILLIS = 1_000_000;
    private static final int LARGE = 1000;

    private CheckpointRows() {}

    public static void run(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "Checkpoints of two nodes",
                List.of("checkpoint", "Save, ms", "Raw write and force, ms", "More heap, %", "Restore, ms"));
        Targets targets = new Targets("Targets for checkpoints");
        for (int megabytes : new int[] {100, LARGE}) {
            for (String kind : List.of("plain", "shared")) {
                String row = megabytes + " MB of " + kind + " arrays";
                if (!options.selectsExtra("checkpoint " + row)) {
                    continue;
                }
                try (Scratch folder = new Scratch()) {
                    Aggregation.compile(
                            folder, folder.write("Saving.java", Scratch.resource(CheckpointRows.class, "Saving.java")));
                    Figures job = job(folder, megabytes, kind, Integer.toString(3 * options.rounds()));
                    Samples heap = job.of("heap");
                    table.add(List.of(
                            row,
                            job.of("save").format(MILLIS),
                            job.of("raw").format(MILLIS),
                            heap.format(1),
                            job(folder, megabytes, kind).of("restore").format(MILLIS)));
                    if (megabytes == LARGE) {
                        targets.atMost(
                                "saving " + row + " / a raw write",
                                job.of("save").over(job.of("raw")).median(),
                                1.5);
                        targets.atMost("more heap for that, in %", heap.greatest(), 10);
                    }
                }
            }
        }
        table.print();
        targets.print();
    }

    private static Figures job(Scratch folder, int megabytes, String... more) throws IOException, InterruptedException {
        String path = folder.path().toString();
        List<String> words =
                new ArrayList<>(List.of("-cp", path, "Saving", path + "/saved", Integer.toString(megabytes)));
        words.addAll(List.of(more));
        return new Figures("tcp", (megabytes * 2 / 3 + 64) + "m", words.toArray(new String[0]));
    }
}
