package jp.internal.team;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.internal.cluster.Job;
import org.jspecify.annotations.Nullable;

/**
 * What a thread dump shows of a member. It is read without stopping the member's thread.
 *
 * @param reached the number of the last collective operation that it has begun
 * @param method the one that it is in, if any
 * @param partner the rank that it waits for in {@code sendReceive}, and otherwise -1
 * @param count tells that wait from a later one
 */
public record MemberStatus(
        TeamId team, int rank, long reached, @Nullable String method, int partner, long count) {
    /** The members of this node, by their threads. */
    public static Map<Thread, List<MemberStatus>> all(Job job) {
        Map<Thread, List<MemberStatus>> all = new HashMap<>();
        for (NodeTeam team : NodeTeam.all(job)) {
            for (TeamMember member : team.members()) {
                Thread thread = member.thread;
                if (thread != null) {
                    all.computeIfAbsent(thread, unused -> new ArrayList<>()).add(of(member));
                }
            }
        }
        return all;
    }

    private static MemberStatus of(TeamMember member) {
        TeamCall call = member.inside;
        boolean inPair = call == TeamCall.SEND_RECEIVE;
        PairMessages.Wait wait = inPair ? member.pairs().waiting() : null;
        return new MemberStatus(
                member.team.id,
                member.rank,
                member.finished() + (call == null || inPair ? 0 : 1),
                call == null ? null : call.method,
                wait == null ? -1 : wait.other(),
                wait == null ? 0 : wait.count());
    }
}
