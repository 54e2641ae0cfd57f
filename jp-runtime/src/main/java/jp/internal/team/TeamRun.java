package jp.internal.team;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jp.gen.Copies;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;

/** Starts the threads of {@code Team.run}, and waits for them. */
public final class TeamRun {
    /** The program's code for one member. It is copied for each. */
    public interface Work {
        void run(TeamId team, int rank, TeamMember member) throws Throwable;
    }

    private static final String LABEL = "Team.run:body";

    private static final RuntimeOperation START = RuntimeOperation.ofStatic(TeamRun.class, "start", args -> {
        start(args.job(), (TeamId) args.get(1), (int[]) args.get(2), (Boolean) args.get(3), (Work) args.get(0));
        return null;
    });

    private static final RuntimeOperation INTERRUPT = RuntimeOperation.ofStatic(TeamRun.class, "interrupt", args -> {
        NodeTeam team = NodeTeam.find(args);
        for (TeamMember member : team == null ? List.<TeamMember>of() : team.members()) {
            Thread thread = member.thread;
            if (thread != null) {
                thread.interrupt();
            }
        }
        return null;
    });

    private TeamRun() {}

    /** Puts the members in blocks on the living nodes. */
    public static void run(Job job, int parties, Work work) {
        int[] nodes = IntStream.range(0, job.nodeCount())
                .filter(node -> !job.isDead(node))
                .toArray();
        int[] placement = new int[Math.max(0, parties)];
        Arrays.setAll(placement, rank -> nodes[(int) ((long) rank * nodes.length / parties)]);
        run(job, new TeamHome(job, parties, true), placement, work);
    }

    /** @param placement the node of each rank */
    static void run(Job job, TeamHome home, int[] placement, Work work) {
        for (int rank = 0; rank < placement.length; rank++) {
            home.place(rank, placement[rank]);
        }
        boolean interrupted = Thread.interrupted();
        startAll(job, home, placement, work);
        Throwable failure;
        for (boolean news = interrupted; ; news = true) {
            if (news) {
                interrupted = true;
                String reason = "the thread that called Team.run was interrupted";
                home.thrown(TeamHome.NO_MEMBER, NodeTeam.error(reason, null), false);
                home.breakFrom(0, reason);
                home.tellAll(INTERRUPT, home.id().number());
            }
            try {
                failure = home.awaitEnd();
                break;
            } catch (InterruptedException e) {
                // The next round passes it on.
            }
        }
        home.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw failure instanceof RuntimeException unchecked
                    ? unchecked
                    : new RemoteError(
                            "Member " + home.firstThrower() + " of the team has failed with " + failure, failure);
        }
    }

    private static void startAll(Job job, TeamHome home, int[] placement, Work work) {
        boolean daemon = Thread.currentThread().isDaemon();
        boolean failed = false;
        // This node comes last, so that its members do not take the processor from the thread that starts the others.
        for (int i = 1; i <= job.nodeCount(); i++) {
            int node = (job.node() + i) % job.nodeCount();
            int[] ranks = ranksOn(placement, node);
            try {
                if (ranks.length > 0 && !failed && node == job.node()) {
                    start(job, home.id(), placement, daemon, work);
                } else if (ranks.length > 0 && !failed) {
                    START.sendAs(LABEL, Objects.requireNonNull(job.wayTo(node)), work, home.id(), placement, daemon);
                }
            } catch (RuntimeException | Error e) {
                failed = true;
                home.thrown(TeamHome.NO_MEMBER, e, false);
                home.breakFrom(0, "member " + ranks[0] + " could not be started: " + e);
            }
            if (failed) {
                home.leave(ranks);
            }
        }
        // The news may have reached some nodes before their members.
        home.repeatBreak();
    }

    private static int[] ranksOn(int[] placement, int node) {
        return IntStream.range(0, placement.length)
                .filter(rank -> placement[rank] == node)
                .toArray();
    }

    private static void start(Job job, TeamId id, int[] placement, boolean daemon, Work work) {
        int[] ranks = ranksOn(placement, job.node());
        NodeTeam team = NodeTeam.of(job, id);
        AtomicInteger running = new AtomicInteger(ranks.length);
        Runnable ended = () -> {
            if (running.decrementAndGet() == 0) {
                Notices.deliver(job, TeamHome.LEAVE, id.home(), id.number(), ranks);
            }
        };
        List<TeamMember> members = new ArrayList<>();
        for (int rank : ranks) {
            TeamMember member = team.add(rank);
            Work own = Copies.argument(work, LABEL);
            Thread thread = new Thread(() -> runMember(member, own, ended), "team-member-" + rank);
            thread.setDaemon(daemon);
            member.thread = thread;
            members.add(member);
        }
        team.learn(placement);
        for (TeamMember member : members) {
            try {
                Objects.requireNonNull(member.thread).start();
            } catch (OutOfMemoryError noThread) {
                report(member, noThread);
                ended.run();
            }
        }
    }

    private static void runMember(TeamMember member, Work work, Runnable ended) {
        try {
            work.run(member.team.id, member.rank, member);
            // An interrupt that the body has left behind concerns nobody.
            Thread.interrupted();
            member.end();
        } catch (Throwable thrown) {
            report(member, thrown);
        } finally {
            ended.run();
        }
    }

    /** The home hears of the failure before anybody can fail because of it. */
    private static void report(TeamMember member, Throwable thrown) {
        NodeTeam team = member.team;
        try {
            Notices.deliver(
                    team.job,
                    TeamHome.THROWN,
                    team.id.home(),
                    team.id.number(),
                    member.rank,
                    Copies.thrown(thrown),
                    member.sawBreak);
        } finally {
            member.breakFor(thrown);
        }
    }
}
