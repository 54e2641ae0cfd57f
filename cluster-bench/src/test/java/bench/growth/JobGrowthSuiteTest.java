package bench.growth;

import static org.assertj.core.api.Assertions.assertThat;

import bench.Samples;
import bench.Scratch;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class JobGrowthSuiteTest {
    /** The cell under a heading, in a sheet of one row. */
    private static String cell(Sheet sheet, String heading) {
        List<String> lines = sheet.table.toString().lines().toList();
        return lines.get(lines.size() - 1)
                .split("\\|", -1)[1 + sheet.table.headings().indexOf(heading)]
                .strip();
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void countsOfARealJobAreThoseOfItsPattern() throws Exception {
        try (Scratch scratch = new Scratch()) {
            JobGrowthSuite growth = new JobGrowthSuite(scratch);
            growth.startAndEnd("shm", List.of(4));
            growth.stages("shm", List.of(4), 1);
            // One link to the launcher, and one for output to node 0.
            assertThat(cell(growth.empty, "Connections")).isEqualTo("2 / 4 / 4");
            assertThat(cell(growth.idle, "Connections")).isEqualTo("2 / 4 / 4");
            assertThat(cell(growth.empty, "Segments")).doesNotStartWith("0");
            // A request of the runtime's own may fall among the steps, and adds a fraction.
            assertThat(cell(growth.ring, "Messages a step")).matches("6(\\.\\d+)? / 6(\\.\\d+)?");
            assertThat(cell(growth.mesh, "Messages a step")).matches("8(\\.\\d+)? / 8(\\.\\d+)?");
            assertThat(cell(growth.idle, "Shared file, MB")).isEqualTo("0 / 0");
            assertThat(cell(growth.mesh, "Shared file, MB")).matches("[1-9].*");
        }
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void inARingOf32NodeZeroHoldsAtMostTwiceAsMuchAsAnother() throws Exception {
        try (Scratch scratch = new Scratch();
                WatchedJob job = new WatchedJob(
                        "tcp",
                        32,
                        new JobGrowthSuite(scratch).classes,
                        "-J-XX:TieredStopAtLevel=1",
                        "-Djp.profile=true",
                        "Patterns",
                        "ring")) {
            job.await();
            job.resume();
            job.await();
            // Node 0 sheds the sessions of the barrier's first rounds a little later.
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
            List<Double> ratios;
            do {
                WatchedJob.Look look = job.look();
                ratios = List.of(ratio(look, Usage::threads), ratio(look, Usage::descriptors));
            } while (Collections.max(ratios) > 2 && deadline - System.nanoTime() > 0);
            assertThat(ratios).as("threads and descriptors").allMatch(ratio -> ratio <= 2);
            job.finish();
        }
    }

    /** Node 0's figure over the median of the other nodes'. */
    private static double ratio(WatchedJob.Look look, ToDoubleFunction<Usage> figure) {
        List<Double> all = Sheet.each(look, figure);
        Samples others = new Samples();
        all.subList(1, all.size() - 1).forEach(others::add);
        return all.get(0) / others.median();
    }

    @Test
    void socketsAreSummedByProcessWithoutRepeats() {
        String start = "ESTAB 0 0 127.0.0.1:4 127.0.0.1:5 users:((\"java\",pid=";
        assertThat(Sockets.parse(List.of(
                        start + "7,fd=9)) bytes_sent:130 bytes_retrans:30 segs_out:9 data_segs_out:5 retrans:0/1",
                        start + "7,fd=10)) bytes_sent:11 segs_out:4 data_segs_out:2",
                        start + "8,fd=9)) segs_out:1")))
                .containsEntry(7L, new Sockets(2, 6, 111))
                .containsEntry(8L, new Sockets(1, 0, 0));
    }

    @Test
    void cellKeepsNodeZeroAndTheLauncherApart() {
        assertThat(Sheet.cell(List.of(50.0, 1.0, 9.0, 2.0, 70.0), 4)).isEqualTo("2 / 50 / 70");
        assertThat(Sheet.cell(List.of(50.0, 1.0), 2)).isEqualTo("1 / 50");
    }
}
