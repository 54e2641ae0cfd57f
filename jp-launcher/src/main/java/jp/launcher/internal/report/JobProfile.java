package jp.launcher.internal.report;

import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import jp.spi.profile.ProfileSnapshot;

/**
 * All that a report shows.
 *
 * @param outcome a sentence on how the job ended
 * @param incomplete the nodes whose last counters are missing
 */
public record JobProfile(
        String program, Duration elapsed, String outcome, List<ProfileSnapshot> nodes, List<Integer> incomplete) {
    long sum(ToLongFunction<ProfileSnapshot> counter) {
        return nodes.stream().mapToLong(counter).sum();
    }
}
