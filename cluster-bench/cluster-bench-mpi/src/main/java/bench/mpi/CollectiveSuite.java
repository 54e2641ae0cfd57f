package bench.mpi;

import bench.Commands;
import bench.Options;
import bench.Samples;
import bench.Table;
import bench.Targets;
import bench.Verdict;
import bench.report.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Measures the collective operations of two nodes beside those of Open MPI and PCJ. */
final class CollectiveSuite {
    private static final double MICROSECOND = 1000;
    private static final double TURN_NANOS = 50e6;

    /** So that the JIT also warms up a contender which makes few small operations in a turn. */
    private static final int FIRST_TURN = 5000;

    private static final int WARM_UP_ROUNDS = 8;
    private static final int ROUNDS = 9;

    private static final List<String> LOOPBACK_ONLY =
            List.of("unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");

    private static final class Contender {
        final RankPair job;
        final Map<Collective, Samples> figures = new EnumMap<>(Collective.class);
        final Map<Collective, Integer> counts = new EnumMap<>(Collective.class);

        /** @param more what it does beside a barrier and the two reductions */
        Contender(RankPair job, Collective... more) {
            this.job = job;
            Stream.concat(Stream.of(Collective.BARRIER, Collective.NUMBER, Collective.ARRAY), Stream.of(more))
                    .forEach(operation -> figures.put(operation, new Samples()));
        }

        void takeTurn(Collective operation, boolean counted) throws IOException {
            int count = counts.getOrDefault(
                    operation, operation == Collective.ARRAY || operation == Collective.BUFFER ? 1 : FIRST_TURN);
            double nanos = job.take(operation.order(count)).get(0);
            counts.put(operation, (int) Math.ceil(TURN_NANOS / nanos));
            if (counted) {
                of(operation).add(nanos);
            }
        }

        Samples of(Collective operation) {
            return Objects.requireNonNull(figures.get(operation));
        }
    }

    private final Table table = new Table(
            "Collectives of two nodes, in microseconds: median (least-most) of the turns",
            List.of(
                    "collectives",
                    "Barrier",
                    "One double",
                    "double[] of 8 MB",
                    "jp.sync.Barrier",
                    "Direct buffer of 8 MB"));
    private final Targets targets = new Targets("Targets for collectives");

    private CollectiveSuite() {}

    static void run(Options options) throws IOException, InterruptedException {
        CollectiveSuite suite = new CollectiveSuite();
        if (options.selects("collectives tcp")) {
            suite.compare("tcp", "TCP", "tcp", 1.2, options.rounds());
        }
        if (options.selects("collectives shm")) {
            suite.compare("shm", "shared memory", "vader", 2, options.rounds());
        }
        suite.table.print();
        suite.targets.print();
    }

    private void compare(String transport, String title, String btl, double limit, int rounds)
            throws IOException, InterruptedException {
        try (RankPair ours = new RankPair("Team, " + title, teamOver(transport));
                RankPair theirs = RankPair.ofMpi("Open MPI, " + title, btl, MpiCollectives.class);
                RankPair pcj =
                        transport.equals("tcp") && canIsolate() ? new RankPair("PCJ, TCP", isolatedPcj()) : null) {
            Contender team = new Contender(ours, Collective.SYNC);
            Contender mpi = new Contender(theirs, Collective.BUFFER);
            List<Contender> all = new ArrayList<>(List.of(team, mpi));
            if (pcj != null) {
                all.add(new Contender(pcj));
            }
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS * rounds; round++) {
                for (Collective operation : Collective.values()) {
                    for (Contender contender : all) {
                        if (contender.figures.containsKey(operation)) {
                            contender.takeTurn(operation, round >= 0);
                        }
                    }
                }
            }
            all.forEach(this::addRow);
            addTarget("Barrier, " + title, team.of(Collective.BARRIER), mpi.of(Collective.BARRIER), limit);
            addTarget("jp.sync.Barrier, " + title, team.of(Collective.SYNC), mpi.of(Collective.BARRIER), limit);
            addTarget(
                    "All-reduce of one double, " + title, team.of(Collective.NUMBER), mpi.of(Collective.NUMBER), limit);
            addTarget("All-reduce of 8 MB, " + title, team.of(Collective.ARRAY), mpi.of(Collective.ARRAY), 1);
        }
    }

    private void addRow(Contender contender) {
        List<String> cells = new ArrayList<>(List.of(contender.job.name));
        for (Collective operation : Collective.values()) {
            cells.add(
                    contender.figures.containsKey(operation)
                            ? contender.of(operation).format(MICROSECOND)
                            : "");
        }
        table.add(cells);
    }

    private void addTarget(String what, Samples team, Samples mpi, double limit) {
        targets.atMost(what + ", times Open MPI's", team.over(mpi).median(), limit);
    }

    private static List<String> teamOver(String transport) {
        List<String> command = new ArrayList<>(java("jp.launcher.Main"));
        command.addAll(List.of("-np", "2", "--transport", transport));
        RankPair.HEAP.forEach(option -> command.add("-J" + option));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TeamCollectives.class.getName()));
        return command;
    }

    private static List<String> java(String main) {
        return Commands.java("-cp", System.getProperty("java.class.path"), main).command();
    }

    private static List<String> isolatedPcj() {
        return Stream.concat(LOOPBACK_ONLY.stream(), java(PcjCollectives.class.getName()).stream())
                .toList();
    }

    private static boolean canIsolate() throws InterruptedException {
        try {
            Commands.run(new ProcessBuilder(
                    Stream.concat(LOOPBACK_ONLY.stream(), Stream.of("true")).toList()));
            return true;
        } catch (IOException e) {
            Report.CURRENT.add(Verdict.unmeasured("PCJ's collectives", "they need unshare, ip and user namespaces"));
            return false;
        }
    }
}
