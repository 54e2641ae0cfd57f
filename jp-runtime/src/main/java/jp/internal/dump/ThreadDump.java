package jp.internal.dump;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;

/** Takes a dump of the whole job, from any node. */
public final class ThreadDump {
    private ThreadDump() {}

    public static String take(Job job) {
        String heading = "Thread dump of " + DumpFormatter.count(job.nodeCount(), "node") + ", taken by node "
                + job.node()
                + " at "
                + LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss"));
        List<Integer> nodes =
                new ArrayList<>(IntStream.range(0, job.nodeCount()).boxed().toList());
        SampleRound first = new SampleRound(job, nodes);
        Map<String, LogicalThreadSample> threads = LogicalThreadSample.join(first.samples);
        List<String> gaps = new ArrayList<>(first.gaps.values());
        List<List<String>> rings = DeadlockFinder.among(threads);
        if (!rings.isEmpty()) {
            nodes.removeAll(first.gaps.keySet());
            SampleRound second = new SampleRound(job, nodes);
            Map<String, LogicalThreadSample> later = LogicalThreadSample.join(second.samples);
            rings.removeIf(ring -> !DeadlockFinder.stands(ring, threads, later));
            for (int node : second.gaps.keySet()) {
                gaps.add("Node " + node + " did not answer a second time, so no deadlock through it is confirmed.");
            }
        }
        return DumpFormatter.of(heading, threads, rings, gaps);
    }
}
