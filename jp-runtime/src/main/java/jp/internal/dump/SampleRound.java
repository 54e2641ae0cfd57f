package jp.internal.dump;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.objects.RuntimeOperation;

/** One round of samples, from several nodes at once. */
final class SampleRound {
    private static final int PATIENCE_SECONDS = 5;

    private static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
            SampleRound.class, "sample", args -> ThreadSampler.sample().toArray(new ThreadSample[0]));

    final List<ThreadSample> samples = new ArrayList<>();

    /** For each node that gave no samples, a sentence that says why. */
    final SortedMap<Integer, String> gaps = new TreeMap<>();

    /** Keeps the interrupt flag, and the permit of {@code LockSupport}. */
    SampleRound(Collection<Integer> nodes) {
        List<Question> questions = new ArrayList<>();
        for (int node : nodes) {
            Question question = new Question(node);
            question.start();
            questions.add(question);
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (Question question : questions) {
            awaitEnd(question, deadline);
            List<ThreadSample> answer = question.answer;
            samples.addAll(answer);
            if (answer.isEmpty()) {
                gaps.put(
                        question.node,
                        "Node " + question.node + " is missing from this dump: " + question.failure + ".");
            }
        }
    }

    private static void awaitEnd(Thread thread, long deadline) {
        boolean interrupted = false;
        while (thread.isAlive() && deadline - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A call has no time-out, so each is left to a thread that can be given up on. */
    private static final class Question extends JobThread {
        final int node;
        volatile List<ThreadSample> answer = List.of();
        volatile String failure = "it did not answer within " + PATIENCE_SECONDS + " s";

        Question(int node) {
            super("jp-dump-" + node);
            this.node = node;
        }

        @Override
        public void run() {
            try {
                answer = node == Job.current().node()
                        ? ThreadSampler.sample()
                        : List.of(SAMPLE.askNode(node, ThreadSample[].class));
            } catch (OutOfMemoryError e) {
                failure = "there was not enough memory";
            } catch (RuntimeException | LinkageError e) {
                failure = e.toString().replaceFirst("\\.$", "");
            }
        }
    }
}
