import java.util.Arrays;
import jp.lang.DistributedRuntime;
import jp.sync.RemoteQueue;
import jp.sync.Team;
import kernel.Cloud;
import kernel.Command;

/**
 * K-means clustering by a team. Each member makes and keeps its own share of the points. In each round it adds them up by
 * their nearest centres, and one all-reduce gives every member the totals, from which each computes the same new centres.
 */
public class KMeans {
    public static void main(String[] args) throws Exception {
        Command command = new Command(args, Cloud.USAGE + "  --members N      threads in all (default: one for each node)\n");
        Cloud cloud = Cloud.of(command);
        int members = command.number("--members", DistributedRuntime.getMachineCnt(), 1, 10_000);
        command.solve(cloud, () -> solve(cloud, members));
    }

    static long[] solve(Cloud cloud, int members) throws InterruptedException {
        // Each member runs a copy of the body, so the answer comes back through a remote object.
        RemoteQueue<long[]> answer = new RemoteQueue<>();
        Team.run(members, me -> {
            int[][] points = cloud.share(me.rank(), me.size());
            long[] totals = cloud.firstTotals();
            for (int round = 0; round < cloud.rounds(); round++) {
                long[] before = totals;
                totals = cloud.addUp(points, before);
                me.allReduce(totals, Team.Op.SUM);
                // All members have the same totals, so all stop in the same round.
                if (Arrays.equals(totals, before)) break;
            }
            if (me.rank() == 0) answer.put(totals);
        });
        return answer.take();
    }
}
