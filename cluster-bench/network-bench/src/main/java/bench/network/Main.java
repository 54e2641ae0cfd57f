package bench.network;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import jp.lang.DistributedRuntime;
import karmi.transport.spi.host.ProcFiles;

/** Shares the time out among the pairs and the team. The script has checked the arguments: the seconds, and the format. */
final class Main {
    private static final int SECONDS_A_PAIR = 3;

    private Main() {}

    public static void main(String[] args) throws IOException {
        int nodeCount = DistributedRuntime.getMachineCnt();
        if (nodeCount < 2) {
            System.err.println("javaparty-bench: This job has one node, and a measurement takes two."
                    + " Give -np 2, or have mpirun or srun start two ranks.");
            System.exit(2);
        }
        int seconds = Integer.parseInt(args[0]);
        long teamNanos = TimeUnit.SECONDS.toNanos(seconds) / 5;
        long nanos = TimeUnit.SECONDS.toNanos(seconds) - teamNanos;
        String home = ProcFiles.hostName();
        List<Partners.Partner> partners = Partners.choose(
                nodeCount, home, node -> Responder.on(node).host(), Math.max(2, seconds / SECONDS_A_PAIR), nanos / 10);
        long kinds = partners.stream().map(Partners.Partner::near).distinct().count();

        // Half of the pairs' time is for latency. The other is for the bandwidth of one pair within the host, and of
        // one
        // beyond.
        Set<Boolean> seen = new HashSet<>();
        List<NetworkReport.Pair> pairs = new ArrayList<>();
        for (Partners.Partner partner : partners) {
            long forBandwidth = seen.add(partner.near()) ? nanos / 2 / kinds : 0;
            pairs.add(Trial.run(partner, nanos / 2 / partners.size(), forBandwidth));
        }
        NetworkReport report = new NetworkReport(
                Runtime.version().toString(), nodeCount, home, pairs, TeamTrial.run(nodeCount, teamNanos));
        System.out.println(
                args[1].equals("json")
                        ? new GsonBuilder().setPrettyPrinting().create().toJson(report)
                        : Tables.of(report));
    }
}
