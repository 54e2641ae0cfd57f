package jp.internal.shared;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;

/** Tells the user, once for each marked variable, that two nodes wrote one element with no synchronization between them. */
final class RaceReports {
    private static final RuntimeOperation IS_FIRST = RuntimeOperation.ofStatic(
            RaceReports.class,
            "isFirst",
            args -> SharedMemory.of(args.job()).races.reported.add((String) args.get(0)));

    private final Job job;

    /** Only that of node 0 counts. */
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    RaceReports(Job job) {
        this.job = job;
    }

    void report(NodeArrays.Race race) {
        if (IS_FIRST.askNode(job, 0, Boolean.class, race.site())) {
            System.err.println(
                    "javaparty: Nodes " + Math.min(race.oneNode(), race.otherNode()) + " and "
                            + Math.max(race.oneNode(), race.otherNode()) + " both wrote element " + race.index()
                            + " of " + race.site()
                            + " with no synchronization between them. One of the two values stays, as it would between threads.");
        }
    }
}
