package jp.internal.dump;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the rings of logical threads in which each waits, without a time-out, for the next. */
final class DeadlockFinder {
    private DeadlockFinder() {}

    /** A thread that only waits for a ring is not part of it. */
    static List<List<String>> among(Map<String, LogicalThreadSample> threads) {
        List<List<String>> rings = new ArrayList<>();
        Set<String> visited = new HashSet<>();
        for (String first : threads.keySet()) {
            List<String> path = new ArrayList<>();
            String name = first;
            while (name != null && visited.add(name)) {
                path.add(name);
                LogicalThreadSample thread = threads.get(name);
                ThreadWait wait = thread == null ? null : thread.awaited();
                name = wait != null && wait.endless() ? wait.blocker() : null;
            }
            if (name != null && path.contains(name)) {
                rings.add(path.subList(path.indexOf(name), path.size()));
            }
        }
        return rings;
    }

    /**
     * Whether a later round of samples found each thread of a ring in the very same wait. All of the first round came before any of
     * the second, so at the moment between them the threads were all waiting at once.
     */
    static boolean stands(
            List<String> ring, Map<String, LogicalThreadSample> first, Map<String, LogicalThreadSample> second) {
        for (String name : ring) {
            LogicalThreadSample before = first.get(name);
            LogicalThreadSample after = second.get(name);
            ThreadWait wait = before == null ? null : before.awaited();
            if (wait == null || after == null || !wait.equals(after.awaited())) {
                return false;
            }
        }
        return true;
    }
}
