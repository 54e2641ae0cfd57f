package jp.internal.shared;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jp.internal.cluster.Job;
import jp.internal.collection.DistributedCollector;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.ArraySurvey.Claim;
import jp.internal.shared.ArraySurvey.Report;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import org.jspecify.annotations.Nullable;

/**
 * Frees the shared arrays that no node refers to. It surveys all nodes twice, while the program runs on. An array is garbage
 * if no node claims it or a matrix that holds it, if all references that were sent have arrived, and if no node has used it between
 * the surveys: then there was an instant at which all that held at once.
 */
final class ArrayCollector {
    /** Apart, so that a job which never collects links none of them. */
    @SuppressWarnings("unchecked") // The arguments are those that this class sends.
    private static final class Remote {
        static final RuntimeOperation RETURN_OBJECTS = RuntimeOperation.ofStatic(
                Remote.class,
                "returnObjects",
                args -> DistributedCollector.of(args.job()).returnDropped());

        static final RuntimeOperation BEGIN = RuntimeOperation.ofStatic(
                Remote.class, "begin", args -> survey(args).begin());

        static final RuntimeOperation SURVEY = RuntimeOperation.ofStatic(
                Remote.class, "survey", args -> survey(args).take((Set<Long>) args.get(0)));

        static final RuntimeOperation FREE = RuntimeOperation.ofStatic(Remote.class, "free", args -> {
            survey(args).free((long[]) args.get(0));
            return null;
        });

        private static ArraySurvey survey(RuntimeOperation.Arguments args) {
            return SharedMemory.of(args.job()).collector.survey;
        }
    }

    /** What all nodes have said of one array. */
    private static final class Tally {
        final List<long[]> rows = new ArrayList<>();
        Claim strongest = Claim.NONE;
        long referencesOut;

        /** Each node's count only grows, so the sum stays the same only if they all do. */
        long uses;
    }

    /** A collection is due once the new arrays could fill one part in so many of the free heap. */
    private static final int SHARE_OF_FREE_HEAP = 4;

    /** It is never due for less than one part in so many of the whole heap. */
    private static final int SHARE_OF_HEAP = 32;

    private final Job job;
    private final NodeArrays arrays;
    private final ArraySurvey survey;

    ArrayCollector(Job job, NodeArrays arrays) {
        this.job = job;
        this.arrays = arrays;
        survey = new ArraySurvey(arrays);
    }

    private static long freeBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }

    void collectIfDue() {
        long bytes = arrays.publishedBytes;
        if (bytes > Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP && bytes > freeBytes() / SHARE_OF_FREE_HEAP) {
            collect();
        }
    }

    void collect() {
        if (job.nodeCount() == 1) {
            return;
        }
        // A worker that has ended refers to its arrays until it is collected itself.
        Broadcast.gather(job, Remote.RETURN_OBJECTS);
        int dead = job.deadNodes().all().size();
        Map<Long, Tally> before = tally(Broadcast.gather(job, Remote.BEGIN));
        Map<Long, Tally> last = before == null ? null : tally(Broadcast.gather(job, Remote.SURVEY, undecided(before)));
        if (before != null && last != null && job.deadNodes().all().size() == dead) {
            Set<Long> garbage = new HashSet<>(last.keySet());
            garbage.removeAll(reach(last, needed(before, last, Claim.UNPROBED)));
            Broadcast.gather(
                    job,
                    Remote.FREE,
                    garbage.stream().mapToLong(Long::longValue).toArray());
        }
    }

    /** Gives null if a node could not answer, as for lack of memory. */
    private @Nullable Map<Long, Tally> tally(List<NodeAnswer> answers) {
        Map<Long, Tally> all = new HashMap<>();
        for (NodeAnswer answer : answers) {
            if (!(answer.result() instanceof List<?> reports)) {
                return null;
            }
            for (Object item : reports) {
                Report report = (Report) item;
                Tally tally = all.computeIfAbsent(report.id(), id -> new Tally());
                tally.referencesOut += report.referencesOut();
                tally.uses += 1 + report.uses();
                tally.rows.add(report.rows());
                if (report.claim().compareTo(tally.strongest) > 0) {
                    tally.strongest = report.claim();
                }
            }
        }
        return answers.size() + job.deadNodes().all().size() < job.nodeCount() ? null : all;
    }

    /** The arrays that nothing has shown to be in use. */
    private static Set<Long> undecided(Map<Long, Tally> survey) {
        Set<Long> open = new HashSet<>(survey.keySet());
        open.removeAll(reach(survey, needed(survey, survey, Claim.IN_USE)));
        return open;
    }

    /** The arrays that have at least this claim, that are in a message, or that were used between the surveys. */
    private static Set<Long> needed(Map<Long, Tally> before, Map<Long, Tally> last, Claim least) {
        Set<Long> needed = new HashSet<>();
        last.forEach((id, tally) -> {
            Tally earlier = before.get(id);
            if (earlier == null
                    || earlier.uses != tally.uses
                    || tally.referencesOut != 0
                    || tally.strongest.compareTo(least) >= 0) {
                needed.add(id);
            }
        });
        return needed;
    }

    private static Set<Long> reach(Map<Long, Tally> survey, Set<Long> roots) {
        Set<Long> reached = new HashSet<>(roots);
        for (ArrayDeque<Long> left = new ArrayDeque<>(roots); !left.isEmpty(); ) {
            for (long[] rows : Objects.requireNonNull(survey.get(left.remove())).rows) {
                for (long row : rows) {
                    if (survey.containsKey(row) && reached.add(row)) {
                        left.add(row);
                    }
                }
            }
        }
        return reached;
    }
}
