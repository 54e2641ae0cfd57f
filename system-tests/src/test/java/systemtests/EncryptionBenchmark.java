package systemtests;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code make bench-encryption}: jobs on two hosts, in turns as they are and with --no-tls. Its name keeps it out of the tests. */
class EncryptionBenchmark {
    private static final int ROUNDS_OF_CALLS = 5;
    private static final int ROUNDS_OF_JOBS = 11;

    private record Row(String name, double target, List<Double> encrypted, List<Double> clear) {
        Row(String name, double target) {
            this(name, target, new ArrayList<>(), new ArrayList<>());
        }

        void add(boolean isEncrypted, double time) {
            (isEncrypted ? encrypted : clear).add(time);
        }

        void print() {
            List<Double> ratios = IntStream.range(0, clear.size())
                    .mapToObj(round -> encrypted.get(round) / clear.get(round))
                    .toList();
            System.out.println(String.join(
                    " | ", "", name, spread(encrypted), spread(clear), spread(ratios), target + " or less", ""));
        }

        private static String spread(List<Double> values) {
            List<Double> sorted = values.stream().sorted().toList();
            return String.format(
                    Locale.ROOT,
                    "%.2f (%.2f to %.2f)",
                    sorted.get(sorted.size() / 2),
                    sorted.get(0),
                    sorted.get(sorted.size() - 1));
        }
    }

    @TempDir
    Path home;

    @Test
    @Timeout(600)
    void cost() throws Exception {
        Path classes = Programs.emptyFolder("CallCost");
        Programs.jpc(
                classes,
                List.of(Path.of("src/test/encryption/CallCost.java"), Path.of("src/test/encryption/Empty.java")));
        Row ping = new Row("ping(), microseconds", 1.3);
        Row megabyte = new Row("1 MB, microseconds", 2.5);
        Row empty = new Row("An empty job, seconds", 1.5);
        try (Testbed testbed = new Testbed("encryption-benchmark", "mpirun")) {
            for (int turn = 0; turn < 2 * ROUNDS_OF_JOBS; turn++) {
                long start = System.nanoTime();
                run(testbed, classes, turn % 2 == 0, "Empty");
                empty.add(turn % 2 == 0, (System.nanoTime() - start) / 1e9);
            }
            for (int turn = 0; turn < 2 * ROUNDS_OF_CALLS; turn++) {
                String[] times =
                        run(testbed, classes, turn % 2 == 0, "CallCost").strip().split(" ", -1);
                ping.add(turn % 2 == 0, Double.parseDouble(times[0]));
                megabyte.add(turn % 2 == 0, Double.parseDouble(times[1]));
            }
        }
        System.out.println(" | Between hosts | Encrypted | Clear | Encrypted / clear | Target |");
        List.of(ping, megabyte, empty).forEach(Row::print);
    }

    private String run(Testbed testbed, Path classes, boolean encrypted, String main) throws Exception {
        Command job =
                testbed.command(home, Command.ROOT.resolve("bin/javaparty"), "-cp", classes, "--host", "login,alpha");
        return (encrypted ? job : job.and("--no-tls"))
                .and(main)
                .run()
                .assertSuccess()
                .out();
    }
}
