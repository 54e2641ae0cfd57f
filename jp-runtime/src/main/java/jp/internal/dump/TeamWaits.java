package jp.internal.dump;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jp.internal.team.MemberStatus;
import jp.internal.team.TeamId;
import org.jspecify.annotations.Nullable;

/** Finds out whom the members of teams wait for, which only the samples of all nodes together show. */
final class TeamWaits {
    private static final int MOST_LISTED = 8;

    private record Place(TeamId team, int rank) {}

    private record Seen(MemberStatus status, String logicalThread) {}

    private final Map<Place, Seen> members = new HashMap<>();

    private TeamWaits() {}

    /** By logical thread. */
    static Map<String, ThreadWait> among(List<ThreadSample> samples) {
        TeamWaits teams = new TeamWaits();
        for (ThreadSample sample : samples) {
            for (MemberStatus status : sample.members()) {
                teams.members.put(new Place(status.team(), status.rank()), new Seen(status, sample.logicalThread()));
            }
        }
        Map<String, ThreadWait> waits = new HashMap<>();
        for (Seen member : teams.members.values()) {
            ThreadWait wait = teams.waitOf(member.status);
            if (wait != null) {
                waits.put(member.logicalThread, wait);
            }
        }
        return waits;
    }

    private @Nullable ThreadWait waitOf(MemberStatus waiter) {
        if (waiter.method() == null) {
            return null;
        }
        List<Integer> missing = IntStream.range(0, waiter.team().size())
                .filter(rank -> waiter.partner() >= 0 ? rank == waiter.partner() : isBehind(waiter, rank))
                .boxed()
                .toList();
        if (missing.isEmpty()) {
            return null;
        }
        String ranks = missing.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (missing.size() > MOST_LISTED ? " and " + (missing.size() - MOST_LISTED) + " more" : "");
        String what = "as member " + waiter.rank() + " of " + waiter.team().size() + " for member"
                + (missing.size() > 1 ? "s " : " ") + ranks;
        // Members that wait for each other inside their team are in a transfer, or are about to get an error.
        String blocker = missing.stream()
                .map(rank -> members.get(new Place(waiter.team(), rank)))
                .filter(other -> other != null && other.status.method() == null)
                .map(Seen::logicalThread)
                .findFirst()
                .orElse(null);
        return new ThreadWait(
                ThreadWait.Kind.TEAM,
                what + (blocker != null && missing.size() > 1 ? ", among them" : blocker != null ? "," : ""),
                blocker,
                true,
                waiter.reached() << 32 ^ waiter.count());
    }

    private boolean isBehind(MemberStatus waiter, int rank) {
        Seen other = members.get(new Place(waiter.team(), rank));
        return other == null || other.status.reached() < waiter.reached();
    }
}
