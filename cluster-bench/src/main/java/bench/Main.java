package bench;

import bench.calls.LocalCalls;
import bench.growth.JobGrowthSuite;
import bench.jobs.Adaptive;
import bench.jobs.Aggregation;
import bench.jobs.CachingSuite;
import bench.jobs.CheckpointRows;
import bench.jobs.Jobs;
import bench.jobs.TaskRows;
import bench.jobs.WholeJobs;
import bench.programs.Programs;
import bench.report.Report;
import bench.rmi.AgentStart;
import bench.rmi.DropIn;
import bench.serial.SerialSuite;
import bench.sharing.SharedKernels;
import bench.tcp.RoundTrips;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The benchmarks' command. */
public final class Main {
    private static final String USAGE = """
            Usage: bench.Main [--full] [--rounds N] [--only REGEX] [--out DIR]
              --full        more rounds, and the rows of single features
              --rounds N    turns for each contender (default 1, or 3 with --full)
              --only REGEX  the rows whose names match, such as 'local' or 'tcp.*ping'
              --out DIR     where the tables, the JSON and the charts go (default target/bench)
            """;

    private static final List<Suite> SUITES = List.of(
            LocalCalls::run,
            RoundTrips::run,
            Main::runMpi,
            SerialSuite::run,
            WholeJobs::run,
            Programs::run,
            SharedKernels::run,
            DropIn::run,
            AgentStart::run,
            Jobs::run,
            TaskRows::run,
            CheckpointRows::run,
            Aggregation::run,
            CachingSuite::run,
            Adaptive::run,
            JobGrowthSuite::run);

    private Main() {}

    public static void main(String[] args) throws IOException {
        if (List.of(args).contains("--help")) {
            System.out.print(USAGE);
            return;
        }
        try {
            Options options = Options.parse(List.of(args));
            // Not only after half an hour.
            Files.createDirectories(options.out());
            System.exit(run(options));
        } catch (IllegalArgumentException e) {
            System.err.println("bench: " + e.getMessage() + "; see --help");
            System.exit(2);
        }
    }

    /** A missed target is a result, not a failure. A suite that fails does not cost the others' figures. */
    private static int run(Options options) throws IOException {
        Report report = Report.CURRENT;
        System.out.println(report.heading());
        List<Exception> failures = new ArrayList<>();
        for (Suite suite : SUITES) {
            try {
                suite.run(options);
            } catch (Exception e) {
                e.printStackTrace(System.err);
                failures.add(e);
                report.add(Verdict.unmeasured("A suite that failed", e.toString()));
            }
        }
        if (report.isEmpty()) {
            throw new IllegalArgumentException("no row matches " + options.only());
        }
        System.out.println(report.summary());
        if (options.rounds() == 1) {
            System.out.println(
                    "With one round, some verdicts rest on one turn. Repeat a close one with --only and --rounds.");
        }
        report.write(options.out());
        System.out.println("The tables, the JSON and the charts are in " + options.out());
        return failures.isEmpty() ? 0 : 1;
    }

    private static void runMpi(Options options) throws Exception {
        if (Stream.of("mpi", "collectives tcp", "collectives shm").noneMatch(options::selects)) {
            return;
        }
        Suite mpi = ServiceLoader.load(Suite.class).findFirst().orElse(null);
        if (mpi == null) {
            Report.CURRENT.add(
                    Verdict.unmeasured("ping() and the collectives beside Open MPI's", "run make mpi first"));
        } else {
            mpi.run(options);
        }
    }
}
