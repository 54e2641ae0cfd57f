package bench.mpi;

import bench.Latencies;
import bench.Options;
import bench.Samples;
import bench.Suite;
import bench.Table;
import bench.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Measures and prints calls over MPI and shared memory, beside Open MPI's own ping-pong, and then the collectives. */
public final class MpiSuite implements Suite {
    private static final double MICROSECOND = 1000;
    private static final double PER_CENT = 0.01;

    private static final class Contender {
        final RankPair job;
        final Map<Task, Samples> figures = new EnumMap<>(Task.class);
        final Samples pingBytes = new Samples();
        final List<Samples> percentiles =
                Stream.generate(Samples::new).limit(Latencies.HEADINGS.size()).toList();

        Contender(RankPair job) {
            this.job = job;
        }

        Samples samples(Task task) {
            return figures.computeIfAbsent(task, unused -> new Samples());
        }

        void add(Task task, List<Double> turn) {
            samples(task).add(turn.get(0));
            if (task == Task.PING) {
                pingBytes.add(turn.get(1));
            } else if (task == Task.LATENCY) {
                for (int i = 0; i < turn.size(); i++) {
                    percentiles.get(i).add(turn.get(i));
                }
            }
        }

        String format(Task task, double unit) {
            return figures.containsKey(task) ? samples(task).format(unit) : "";
        }
    }

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        if (options.selects("mpi")) {
            runCalls();
        }
        CollectiveSuite.run(options);
    }

    private static void runCalls() throws IOException {
        try (RankPair raw = RankPair.ofMpi("Open MPI's Java ping-pong", "vader", PingPong.class);
                RankPair mpi = RankPair.ofMpi("KaRMI over MPI", "vader", StubCaller.class, "mpi");
                RankPair shm = RankPair.ofMpi("KaRMI over shared memory", "vader", StubCaller.class, "shm")) {
            run(new Contender(raw), new Contender(mpi), new Contender(shm));
        }
    }

    private static void run(Contender raw, Contender mpi, Contender shm) throws IOException {
        List<Contender> karmi = List.of(mpi, shm);
        List<Contender> all = new ArrayList<>(List.of(raw));
        all.addAll(karmi);
        takeTurns(all, Task.PING, 15, 31);
        takeTurns(all, Task.LATENCY, 2, 5);
        takeTurns(karmi, Task.AFTER_PAUSE, 4, 15);
        takeTurns(karmi, Task.IDLE, 0, 3);
        takeTurns(all, Task.BULK, 8, 9);

        Table table = new Table(
                "Two ranks on one host: median (least-most) of the turns",
                List.of(
                        "mpi",
                        "ping, us",
                        String.join(" / ", Latencies.HEADINGS),
                        "Caller's bytes",
                        "1 MB sent, us",
                        "ping after a pause, us",
                        "Idle, % of a core"));
        for (Contender contender : all) {
            table.add(List.of(
                    contender.job.name,
                    contender.format(Task.PING, MICROSECOND),
                    contender.percentiles.stream()
                            .map(turns -> Samples.figure(turns.median() / MICROSECOND))
                            .collect(Collectors.joining(" / ")),
                    Long.toString(Math.round(contender.pingBytes.median())),
                    contender.format(Task.BULK, MICROSECOND),
                    contender.format(Task.AFTER_PAUSE, MICROSECOND),
                    contender.format(Task.IDLE, PER_CENT)));
        }
        table.print();

        Targets targets = new Targets("Targets beside Open MPI");
        targets.atMost("ping() over MPI, times the ping-pong", pingRatio(mpi, raw), 2.5);
        targets.atMost("ping() over shared memory, times the ping-pong", pingRatio(shm, raw), 1);
        targets.atMost(
                "An idle rank over MPI, % of a core", mpi.samples(Task.IDLE).median() / PER_CENT, 1);
        targets.print();
    }

    private static double pingRatio(Contender contender, Contender peer) {
        return contender.samples(Task.PING).over(peer.samples(Task.PING)).median();
    }

    private static void takeTurns(List<Contender> contenders, Task task, int warmUps, int rounds) throws IOException {
        for (int round = -warmUps; round < rounds; round++) {
            for (Contender contender : contenders) {
                List<Double> figures = contender.job.take(task.name());
                if (round >= 0) {
                    contender.add(task, figures);
                }
            }
            System.err.print('.');
        }
        System.err.println();
    }
}
