package jp.internal.team;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/** A team's state on the node that made it: where its members are, and whether it is broken or over. */
public final class TeamHome {
    static final int NOWHERE = -1;

    private static final long FIRST_LOOK_MILLIS = 500;
    private static final long LONGEST_LOOK_MILLIS = 8000;

    private static final NodeLocal<Map<Long, TeamHome>> HOMES = new NodeLocal<>() {
        @Override
        protected Map<Long, TeamHome> create(Job job) {
            Map<Long, TeamHome> homes = new ConcurrentHashMap<>();
            job.deadNodes().observe(node -> homes.values().forEach(home -> home.died(node, false)));
            return homes;
        }
    };

    /** A member's first call: the team, the rank and the member's node. It gives the reason if the team is broken. */
    static final RuntimeOperation JOIN = RuntimeOperation.ofStatic(TeamHome.class, "join", args -> {
                TeamHome home = find(args);
                return home == null ? NodeTeam.ENDED : home.join((Integer) args.get(1), (Integer) args.get(2));
            })
            .stateless();

    /** Waits until the given rank has joined, or all have if it is negative, and gives each rank's node or why it never will. */
    static final RuntimeOperation LOCATE = RuntimeOperation.ofStatic(TeamHome.class, "locate", args -> {
                TeamHome home = find(args);
                return home == null ? NodeTeam.ENDED : home.locate((Integer) args.get(1));
            })
            .stateless();

    static final RuntimeOperation BREAK =
            notice("break", (home, args) -> home.breakFrom((Long) args.get(1), (String) args.get(2)));

    /** A body has thrown; and whether its member had been told that the team was broken. */
    static final RuntimeOperation THROWN = notice(
            "thrown",
            (home, args) -> home.thrown((Integer) args.get(1), (Throwable) args.get(2), (Boolean) args.get(3)));

    /** The rank for a failure that no member has thrown, which is always unchecked. */
    static final int NO_MEMBER = -1;

    /** These ranks will make no more calls. */
    static final RuntimeOperation LEAVE =
            notice("leave", (home, args) -> home.leave((int[]) args.get(1))).stateless();

    private final Job job;
    private final TeamId id;

    /** Whether a thread waits in {@link #awaitEnd}, and then closes the team. */
    private final boolean awaited;

    // Guarded by this.
    private final int[] placement;
    private final BitSet taken = new BitSet();
    private final BitSet joined = new BitSet();
    private final BitSet left = new BitSet();

    /** The nodes that have a {@link NodeTeam}. */
    private final BitSet nodes = new BitSet();

    private @Nullable String brokenBy;
    private long brokenFrom = Long.MAX_VALUE;
    private @Nullable Throwable firstThrown;
    private boolean firstThrownFollows;
    private int firstThrower;
    private boolean closed;

    // How many threads wait for a member's first call, and whether another looks if that can still come.
    private int waiters;
    private boolean watched;

    TeamHome(Job job, int parties, boolean awaited) {
        if (parties < 1) {
            throw new IllegalArgumentException("A team needs at least 1 member, but got " + parties);
        }
        this.job = job;
        this.awaited = awaited;
        id = new TeamId(job.node(), RemoteObjectTable.of(job).newId(), parties);
        placement = new int[parties];
        Arrays.fill(placement, NOWHERE);
        HOMES.get(job).put(id.number(), this);
    }

    /** Makes a team for threads of the program's own. It lasts until they have ended, or the handle has been collected. */
    public static TeamHome open(Job job, int parties, Object handle) {
        TeamHome home = new TeamHome(job, parties, false);
        MemberWatch.CLEANER.register(handle, home::closeLater);
        return home;
    }

    /** An operation that does nothing for a team that is over. */
    private static RuntimeOperation notice(String name, BiConsumer<TeamHome, RuntimeOperation.Arguments> body) {
        return RuntimeOperation.ofStatic(TeamHome.class, name, args -> {
            TeamHome home = find(args);
            if (home != null) {
                body.accept(home, args);
            }
            return null;
        });
    }

    private static @Nullable TeamHome find(RuntimeOperation.Arguments args) {
        return HOMES.get(args.job()).get((Long) args.get(0));
    }

    TeamId id() {
        return id;
    }

    /** Gives a rank to a thread on a node. A wrong one breaks the team, since the right one would never come. */
    public synchronized TeamId take(int rank, int node) {
        if (rank < 0 || rank >= id.size()) {
            breakFrom(0, "a thread on node " + node + " asked for member " + rank + ", but " + id.ranks());
            throw new IllegalArgumentException("There is no member " + rank + ": " + id.ranks());
        }
        if (taken.get(rank)) {
            breakFrom(0, "member " + rank + " was taken twice, on node " + placement[rank] + " and on node " + node);
            throw new IllegalStateException("Member " + rank + " has already been taken, on node " + placement[rank]);
        }
        taken.set(rank);
        placement[rank] = node;
        return id;
    }

    private synchronized @Nullable String join(int rank, int node) {
        if (joined.get(rank)) {
            breakFrom(0, "member " + rank + " and a copy of it were both used");
            nodes.set(node);
        } else {
            place(rank, node);
        }
        // Whatever breaks the team from now on is told to that node.
        return brokenBy;
    }

    synchronized void place(int rank, int node) {
        taken.set(rank);
        joined.set(rank);
        placement[rank] = node;
        nodes.set(node);
        if (job.isDead(node)) {
            died(node, false);
        }
        notifyAll();
    }

    private synchronized Object locate(int rank) throws InterruptedException {
        while (rank < 0 ? joined.cardinality() < id.size() : !joined.get(rank)) {
            if (brokenBy != null || closed) {
                return brokenBy != null ? brokenBy : NodeTeam.ENDED;
            }
            if (!watched) {
                inBackground(this::watchForStandstill);
                watched = true;
            }
            waiters++;
            try {
                wait();
            } finally {
                waiters--;
            }
        }
        int[] known = new int[id.size()];
        Arrays.setAll(known, each -> joined.get(each) ? placement[each] : NOWHERE);
        return known;
    }

    /** A thread that fails before it has used its member leaves no trace. But it shows once no other thread is left to take its place. */
    private void watchForStandstill() {
        StandstillCheck standstill = new StandstillCheck(job);
        long pause = FIRST_LOOK_MILLIS;
        while (isStillAwaitedAfter(standstill.isLikely() ? StandstillCheck.MILLIS_BETWEEN_SAMPLES : pause)) {
            if (standstill.holds()) {
                breakForAbsentees();
            }
            pause = Math.min(2 * pause, LONGEST_LOOK_MILLIS);
        }
    }

    private synchronized boolean isStillAwaitedAfter(long millis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (joined.cardinality() < id.size() && brokenBy == null && !closed) {
            if (deadline - System.nanoTime() <= 0) {
                watched = waiters > 0;
                return watched;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
        return false;
    }

    private synchronized void breakForAbsentees() {
        int absent = id.size() - joined.cardinality();
        if (absent > 0) {
            breakFrom(
                    0,
                    "member " + joined.nextClearBit(0) + (absent == 1 ? " has" : " and " + (absent - 1) + " more have")
                            + " not come, and all threads of the program have ended or wait without a time-out");
        }
    }

    /** A node that had a reference to the team could have taken any rank that is still free. */
    public synchronized void died(int node, boolean hadReference) {
        String lost = hadReference && taken.cardinality() < id.size() ? "a node that could have taken a member" : null;
        for (int rank = id.size() - 1; rank >= 0; rank--) {
            if (placement[rank] == node && !left.get(rank)) {
                lost = "member " + rank;
                left.set(rank);
            }
        }
        if (lost != null) {
            String reason = lost + " is lost. " + job.deadNodes().deathReasonOf(node);
            breakFrom(0, reason);
            if (awaited) {
                thrown(NO_MEMBER, NodeTeam.error(reason, null), true);
            }
            leave(new int[0]);
        }
    }

    /** Fails the collective operations from this number on. It does not wait. */
    synchronized void breakFrom(long operation, String reason) {
        if (operation < brokenFrom && !closed) {
            brokenFrom = operation;
            brokenBy = brokenBy != null ? brokenBy : reason;
            notifyAll();
            repeatBreak();
        }
    }

    /** Tells all nodes, if the team is broken. */
    synchronized void repeatBreak() {
        if (brokenBy != null) {
            Object[] news = {id.number(), brokenFrom, brokenBy};
            inBackground(() -> tellAll(NodeTeam.BROKEN, news));
        }
    }

    synchronized void thrown(int rank, Throwable failure, boolean follows) {
        if (firstThrown == null || (firstThrownFollows && !follows)) {
            firstThrown = failure;
            firstThrownFollows = follows;
            firstThrower = rank;
        }
    }

    /** The member whose failure {@link #awaitEnd} has given. */
    synchronized int firstThrower() {
        return firstThrower;
    }

    synchronized void leave(int[] ranks) {
        for (int rank : ranks) {
            left.set(rank);
        }
        if (left.cardinality() == id.size()) {
            notifyAll();
            if (!awaited) {
                closeLater();
            }
        }
    }

    /** Waits until all members have left, and gives the first failure of a body. */
    synchronized @Nullable Throwable awaitEnd() throws InterruptedException {
        while (left.cardinality() < id.size()) {
            wait();
        }
        return firstThrown;
    }

    private void closeLater() {
        if (HOMES.get(job).containsKey(id.number())) {
            inBackground(this::close);
        }
    }

    /** No node closes its links on its own, since another may not yet have read its last message. */
    void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        if (HOMES.get(job).remove(id.number()) != null) {
            tellAll(NodeTeam.CLOSE, id.number());
        }
    }

    void tellAll(RuntimeOperation operation, Object... args) {
        BitSet all;
        synchronized (this) {
            all = (BitSet) nodes.clone();
        }
        Notices.deliverAll(job, operation, all, args);
    }

    private static void inBackground(Runnable work) {
        Notices.inBackground("jp-team-news", work);
    }
}
