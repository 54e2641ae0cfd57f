package jp.internal.dump;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;

/** One round of samples, from several nodes at once. */
final class SampleRound {
    private static final int PATIENCE_SECONDS = 5;

    private static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
            SampleRound.class,
            "sample",
            args -> ThreadSampler.sample(args.job()).toArray(new ThreadSample[0]));

    final List<ThreadSample> samples = new ArrayList<>();

    /** For each node that gave no samples, a sentence that says why. */
    final SortedMap<Integer, String> gaps = new TreeMap<>();

    /** Keeps the interrupt flag, and the permit of {@code LockSupport}. */
    SampleRound(Job job, Collection<Integer> nodes) {
        for (int node : nodes) {
            String death = job.deadNodes().deathReasonOf(node);
            addGap(node, death != null ? death : "it did not answer within " + PATIENCE_SECONDS + " s");
        }
        for (NodeAnswer answer : Broadcast.gatherWithin(Duration.ofSeconds(PATIENCE_SECONDS), nodes, job, SAMPLE)) {
            if (answer.result() instanceof ThreadSample[] ofNode) {
                samples.addAll(List.of(ofNode));
                gaps.remove(answer.node());
            } else if (answer.failure() instanceof OutOfMemoryError) {
                addGap(answer.node(), "there was not enough memory");
            } else {
                addGap(answer.node(), String.valueOf(answer.failure()).replaceFirst("\\.$", ""));
            }
        }
    }

    private void addGap(int node, String why) {
        gaps.put(node, "Node " + node + " is missing from this dump: " + why + ".");
    }
}
