package jp.internal.team;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.team.step.Butterfly;
import jp.internal.team.step.LocalGate;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * A team on one of the nodes that have members of it.
 *
 * <p>A team breaks from a certain collective operation on, counted from 1. A member that fails after one has let all others
 * finish it, and they must not be stopped by news that overtakes their last messages.
 */
final class NodeTeam {
    static final String ENDED = "all its members have ended";

    private static final NodeLocal<Map<Long, NodeTeam>> TEAMS = new NodeLocal<>() {
        @Override
        protected Map<Long, NodeTeam> create(Job job) {
            Map<Long, NodeTeam> teams = new ConcurrentHashMap<>();
            job.deadNodes().observe(node -> teams.values().forEach(NodeTeam::checkHome));
            return teams;
        }
    };

    static final RuntimeOperation BROKEN = RuntimeOperation.ofStatic(NodeTeam.class, "broken", args -> {
        NodeTeam team = find(args);
        if (team != null) {
            team.breakHere((Long) args.get(1), (String) args.get(2));
        }
        return null;
    });

    static final RuntimeOperation CLOSE = RuntimeOperation.ofStatic(NodeTeam.class, "close", args -> {
        NodeTeam team = find(args);
        if (team != null) {
            team.close();
        }
        return null;
    });

    /** Ends an operation of a team that is broken. */
    static final class Broken extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** The members on this node in rank order, and their ways to meet. It exists once all members have joined. */
    static final class Group {
        final TeamMember[] members;
        final LocalGate gate;
        final Butterfly butterfly;

        /** What the last to arrive has left for the others. Nobody replaces it until all have arrived again. */
        @Nullable
        Object outcome;

        private Group(TeamMember[] members, Butterfly butterfly) {
            this.members = members;
            this.gate = new LocalGate(members.length);
            this.butterfly = butterfly;
        }
    }

    final Job job;
    final TeamId id;

    private final Map<Integer, TeamMember> members = new ConcurrentHashMap<>();

    // Written under this object's lock.
    private volatile int @Nullable [] placement;
    private volatile @Nullable Group group;
    private volatile String brokenBy = "";
    private volatile long brokenFrom = Long.MAX_VALUE;

    private NodeTeam(Job job, TeamId id) {
        this.job = job;
        this.id = id;
    }

    static NodeTeam of(Job job, TeamId id) {
        NodeTeam team = TEAMS.get(job).computeIfAbsent(id.number(), number -> new NodeTeam(job, id));
        team.checkHome();
        return team;
    }

    /** The team whose number is the first argument, unless it has been closed or has not yet begun here. */
    static @Nullable NodeTeam find(RuntimeOperation.Arguments args) {
        return TEAMS.get(args.job()).get((Long) args.get(0));
    }

    static Collection<NodeTeam> all(Job job) {
        return TEAMS.get(job).values();
    }

    static RemoteError error(String reason, @Nullable Throwable cause) {
        return new RemoteError("The team is broken: " + reason + (reason.endsWith(".") ? "" : "."), cause);
    }

    private void checkHome() {
        String death = job.deadNodes().deathReasonOf(id.home());
        if (death != null) {
            int[] known = placement;
            int rank = known == null ? -1 : firstRankOn(id.home());
            breakHere(0, (rank < 0 ? "the node that made it" : "member " + rank) + " is lost. " + death);
            close();
        }
    }

    TeamMember add(int rank) {
        TeamMember member = new TeamMember(this, rank);
        members.putIfAbsent(rank, member);
        return member;
    }

    @Nullable
    TeamMember member(int rank) {
        return members.get(rank);
    }

    Collection<TeamMember> members() {
        return members.values();
    }

    /** Waits until the member has joined. */
    int nodeOf(int rank) {
        int[] known = placement;
        return (known != null && known[rank] != TeamHome.NOWHERE ? known : locate(rank))[rank];
    }

    /** Gives -1 if none is known to be there. */
    int firstRankOn(int node) {
        int[] known = Objects.requireNonNull(placement);
        for (int rank = 0; rank < known.length; rank++) {
            if (known[rank] == node) {
                return rank;
            }
        }
        return -1;
    }

    private int[] locate(int rank) {
        Object answer = TeamHome.LOCATE.askNode(job, id.home(), Object.class, id.number(), rank);
        if (answer instanceof int[] known) {
            learn(known);
            return known;
        }
        breakHere(0, (String) answer);
        throw new Broken();
    }

    /** Waits until all members have joined. */
    Group group() {
        if (group == null) {
            locate(-1);
        }
        return Objects.requireNonNull(group);
    }

    synchronized void learn(int[] known) {
        if (group != null) {
            return;
        }
        placement = known;
        List<TeamMember> here = new ArrayList<>();
        for (int rank = 0; rank < known.length; rank++) {
            if (known[rank] == TeamHome.NOWHERE) {
                return;
            }
            if (known[rank] == job.node()) {
                here.add(members.get(rank));
            }
        }
        group = new Group(here.toArray(new TeamMember[0]), new Butterfly(job, id.tag(), known));
    }

    boolean isBrokenAt(long operation) {
        return operation >= brokenFrom;
    }

    String brokenBy() {
        return brokenBy;
    }

    /** Breaks the team on all nodes. */
    void breakFrom(long operation, String reason) {
        if (breakHere(operation, reason)) {
            Notices.deliver(job, TeamHome.BREAK, id.home(), id.number(), operation, reason);
        }
    }

    /** Returns whether that is news. */
    boolean breakHere(long operation, String reason) {
        synchronized (this) {
            if (operation >= brokenFrom) {
                return false;
            }
            if (brokenBy.isEmpty()) {
                brokenBy = reason;
            }
            brokenFrom = operation;
        }
        Group formed = group;
        if (formed != null) {
            formed.gate.wake();
            formed.butterfly.wake();
        }
        members.values().forEach(TeamMember::wake);
        return true;
    }

    void close() {
        breakHere(0, ENDED);
        TEAMS.get(job).remove(id.number());
        Group formed = group;
        if (formed != null) {
            formed.butterfly.close();
        }
        members.values().forEach(TeamMember::close);
    }
}
