package jp.internal.dump;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jp.internal.job.Job;

/** Takes a dump of the whole job, from any node. */
public final class ThreadDump {
    private ThreadDump() {}

    public static String take() {
        Job job = Job.current();
        String heading = "Thread dump of " + Report.count(job.nodeCount(), "node") + ", taken by node " + job.node()
                + " at "
                + LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss"));
        List<Integer> nodes =
                new ArrayList<>(IntStream.range(0, job.nodeCount()).boxed().toList());
        Look first = new Look(nodes);
        Map<String, WholeThread> threads = WholeThread.join(first.samples);
        List<String> gaps = new ArrayList<>(first.gaps.values());
        List<List<String>> rings = Deadlocks.among(threads);
        if (!rings.isEmpty()) {
            nodes.removeAll(first.gaps.keySet());
            Look second = new Look(nodes);
            Map<String, WholeThread> later = WholeThread.join(second.samples);
            rings.removeIf(ring -> !Deadlocks.stands(ring, threads, later));
            for (int node : second.gaps.keySet()) {
                gaps.add("Node " + node + " did not answer a second time, so no deadlock through it is confirmed.");
            }
        }
        return Report.of(heading, threads, rings, gaps);
    }
}
