package jp.internal.team;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import jp.gen.Copies;
import jp.internal.cluster.Job;
import jp.internal.profile.OneWayMeter;
import jp.internal.team.NodeTeam.Broken;
import jp.internal.team.NodeTeam.Group;
import jp.internal.team.step.Butterfly;
import jp.internal.team.step.CallMismatch;
import jp.internal.team.step.Elements;
import jp.internal.team.step.Exchange;
import jp.internal.team.step.LinkFailure;
import jp.internal.team.step.Parcel;
import jp.internal.team.step.WaitingParty;
import jp.lang.RemoteError;
import jp.sync.Team.Op;
import karmi.serial.CopyException;
import karmi.transport.spi.waiting.PollingPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The operations of one member. In each collective one, the members of a node leave their parcels here, and the last to arrive takes
 * all of them through the {@link Butterfly}. Whatever goes wrong in an operation breaks the team, so that nobody waits in vain.
 */
public final class TeamMember implements WaitingParty {
    final NodeTeam team;
    final int rank;

    private final PollingPolicy polling = new PollingPolicy();
    private final NumberReductions numbers = new NumberReductions(this);
    private volatile @Nullable PairMessages pairs;

    /** How many collective operations it has finished. */
    private long finished;

    // For the last to arrive, and for other threads that ask. The number is written last. A member that gives up
    // leaves its parcels, since the last may be collecting them at that moment.
    private long call;
    private List<Parcel> offered = List.of();
    private volatile long entered;

    /** The kind of call that its thread is in. A thread dump reads it, and is exact only for a thread that stands still. */
    @Nullable
    TeamCall inside;

    volatile @Nullable Thread thread;

    /** Null in {@code Team.run}. */
    volatile @Nullable MemberWatch watch;

    /** Whether it has thrown because the team was broken. */
    boolean sawBreak;

    /** The team's handle during a call, since the team is closed when that has been collected. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable Object handle;

    private @Nullable OneWayMeter meter;

    TeamMember(NodeTeam team, int rank) {
        this.team = team;
        this.rank = rank;
    }

    /** Keeps the team open until the next operation has ended. */
    public TeamMember keeping(@Nullable Object teamHandle) {
        handle = teamHandle;
        return this;
    }

    public void barrier() {
        try {
            begin(TeamCall.BARRIER);
            meet(new Exchange(TeamCall.BARRIER.code(0), null, null, 0), List.of());
            finished++;
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    /** Reduces an array of one element, which nobody else may use afterwards, and gives the result in another. */
    public Object reduceNumber(Elements elements, Object number, Op op) {
        try {
            begin(TeamCall.REDUCE_NUMBER);
            Object result = numbers.reduceShort(TeamCall.REDUCE_NUMBER, elements, number, 1, op);
            finished++;
            return result;
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    public void reduceArray(Elements elements, Object data, Op op) {
        try {
            begin(TeamCall.REDUCE_ARRAY);
            numbers.reduceArray(elements, data, op);
            finished++;
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    public @Nullable Object fold(@Nullable Object value, BinaryOperator<@Nullable Object> fold) {
        try {
            begin(TeamCall.FOLD);
            Exchange exchange = new Exchange(TeamCall.FOLD.code(0), Objects.requireNonNull(fold, "fold"), null, 0);
            Object result = pickUp(
                    meet(exchange, List.of(Parcel.leaf(rank, copy(value)))).get(0));
            finished++;
            return result;
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    public @Nullable Object broadcast(int root, @Nullable Object value) {
        return distribute(TeamCall.BROADCAST, root, Collections.singletonList(value))
                .get(0);
    }

    public @Nullable Object scatter(int root, @Nullable List<?> values) {
        return distribute(TeamCall.SCATTER, root, values).get(0);
    }

    public List<@Nullable Object> gather(int root, @Nullable Object value) {
        return distribute(TeamCall.GATHER, root, Collections.singletonList(value));
    }

    public List<@Nullable Object> allGather(@Nullable Object value) {
        return distribute(TeamCall.ALL_GATHER, 0, Collections.singletonList(value));
    }

    public List<@Nullable Object> allToAll(List<?> values) {
        return distribute(TeamCall.ALL_TO_ALL, 0, values);
    }

    /** Gives the values that are for this member, in the order of their senders. */
    private List<@Nullable Object> distribute(TeamCall kind, int root, @Nullable List<?> values) {
        try {
            inside = kind;
            checkRank("root", root);
            boolean gives = rank == root || (kind != TeamCall.BROADCAST && kind != TeamCall.SCATTER);
            boolean oneEach = kind == TeamCall.SCATTER || kind == TeamCall.ALL_TO_ALL;
            if (gives && oneEach && (values == null || values.size() != team.id.size())) {
                throw new IllegalArgumentException(kind.method + " needs a value for each of " + team.id.size()
                        + " members, but got " + (values == null ? "null" : values.size()));
            }
            begin(kind);
            boolean alone = team.group().members.length == 1;
            List<Parcel> parcels = new ArrayList<>();
            for (Object value : gives ? Objects.requireNonNull(values) : List.of()) {
                int to = oneEach ? parcels.size() : kind == TeamCall.GATHER ? root : Parcel.ALL;
                // What leaves the node is copied by that, and before this member goes on.
                parcels.add(new Parcel(rank, to, alone && to != rank && to != Parcel.ALL ? value : copy(value)));
            }
            List<@Nullable Object> received = new ArrayList<>();
            for (Parcel parcel : meet(new Exchange(kind.code(root), null, null, 0), parcels)) {
                if (parcel.to() == rank || parcel.to() == Parcel.ALL) {
                    received.add(pickUp(parcel));
                }
            }
            finished++;
            return received;
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    private @Nullable Object pickUp(Parcel parcel) {
        return team.group().members.length == 1 ? parcel.value() : copy(parcel.value());
    }

    @Nullable
    Object copy(@Nullable Object value) {
        return value == null ? null : Copies.argument(value, Objects.requireNonNull(inside).label);
    }

    public @Nullable Object sendReceive(int to, @Nullable Object value, int from) {
        try {
            inside = TeamCall.SEND_RECEIVE;
            checkRank("receiver", Math.max(0, to));
            checkRank("sender", Math.max(0, from));
            begin(TeamCall.SEND_RECEIVE);
            return pairs().sendReceive(to, value, from);
        } catch (Throwable t) {
            throw failed(t);
        } finally {
            leave();
        }
    }

    /** Comes in place of the calls that its thread will never make. It returns when all have ended, or the team is broken. */
    void end() {
        try {
            begin(TeamCall.END);
            meet(new Exchange(TeamCall.END.code(0), null, null, 0), List.of());
        } catch (Throwable t) {
            // Those who wait for this member are told. The member itself has done nothing wrong.
            RuntimeException unused = failed(t);
        } finally {
            leave();
        }
    }

    private void checkRank(String role, int other) {
        if (other < 0 || other >= team.id.size()) {
            throw new IllegalArgumentException("The " + role + " is " + other + ", but " + team.id.ranks());
        }
    }

    private void begin(TeamCall kind) {
        inside = kind;
        if (Job.PROFILED && kind != TeamCall.END) {
            meter = OneWayMeter.begin(team.job, "Team", kind.method);
        }
        check();
    }

    private void leave() {
        inside = null;
        handle = null;
        if (Job.PROFILED && meter != null) {
            meter.end();
            meter = null;
        }
    }

    Group offer(Exchange exchange, List<Parcel> parcels) {
        call = exchange.call;
        offered = parcels;
        entered = finished + 1;
        return team.group();
    }

    /** Lets go of the parcels, which have been collected. */
    void withdraw() {
        offered = List.of();
    }

    /** Gives the parcels for this node's members, in the order of their senders. */
    @SuppressWarnings("unchecked") // All members are in the same call.
    List<Parcel> meet(Exchange exchange, List<Parcel> parcels) {
        Group group = offer(exchange, parcels);
        if (!group.gate.arrive(this)) {
            withdraw();
            return (List<Parcel>) Objects.requireNonNull(group.outcome);
        }
        collect(group, exchange);
        withdraw();
        exchange(group, exchange);
        if (exchange.parcels.size() > 1) {
            exchange.parcels.sort((one, other) -> one.from() - other.from());
        }
        if (group.members.length > 1) {
            group.outcome = exchange.parcels;
            group.gate.open();
        }
        return exchange.parcels;
    }

    void collect(Group group, Exchange exchange) {
        for (TeamMember member : group.members) {
            if (member.call != call) {
                throw mismatch(member.rank, member.call);
            }
            for (int i = 0; i < member.offered.size(); i++) {
                exchange.parcels.add(member.offered.get(i));
            }
            PairMessages sent = member.pairs;
            exchange.sum += sent == null ? 0 : sent.balance();
        }
    }

    void exchange(Group group, Exchange exchange) {
        group.butterfly.run(exchange, this);
        if (exchange.sum != 0 && inside != TeamCall.END) {
            // Each node knows that a value was never received, and the sender's can find out which.
            for (TeamMember member : group.members) {
                String unreceived = member.pairs().findUnreceived();
                if (unreceived != null) {
                    throw breaking(unreceived);
                }
            }
            group.gate.await(Long.MAX_VALUE, this);
        }
    }

    private RuntimeException mismatch(int other, long otherCall) {
        String mine = "member " + rank + " has " + TeamCall.describe(call);
        String theirs = "member " + other + " has " + TeamCall.describe(otherCall);
        return breaking(rank < other ? mine + ", but " + theirs : theirs + ", but " + mine);
    }

    /** Breaks the team, and gives what to throw. */
    RuntimeException breaking(String reason) {
        team.breakFrom(finished + 1, reason);
        return new Broken();
    }

    /** Breaks the team because the program's code has thrown. */
    void breakFor(Throwable thrown) {
        team.breakFrom(finished + 1, "member " + rank + " has failed with " + thrown);
    }

    private void check() {
        if (team.isBrokenAt(finished + 1)) {
            throw new Broken();
        }
        if (Thread.currentThread().isInterrupted()) {
            throw breaking("member " + rank + " was interrupted");
        }
    }

    /** Breaks the team, and gives what the program gets. Its own faults stay what they are. */
    private RuntimeException failed(Throwable thrown) {
        Throwable cause = null;
        if (thrown instanceof CallMismatch other) {
            RuntimeException unused = mismatch(team.firstRankOn(other.node), other.call);
        } else if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            team.breakFrom(finished + 1, "member " + rank + " was interrupted");
        } else if (thrown instanceof LinkFailure lost) {
            cause = lost.getCause();
            String death = team.job.deadNodes().deathReasonOf(lost.node);
            team.breakFrom(
                    0,
                    "member " + team.firstRankOn(lost.node)
                            + (death != null
                                    ? " is lost. " + death
                                    : " is out of reach, on node " + lost.node + ": " + lost.getMessage()));
        } else if (thrown instanceof CopyException copy) {
            cause = copy.getCause();
            team.breakFrom(finished + 1, "member " + rank + " could not pass on a value: " + copy.describe("value"));
        } else if (!(thrown instanceof Broken)) {
            breakFor(thrown);
            if (thrown instanceof Error error) {
                throw error;
            }
            return thrown instanceof RuntimeException own ? own : new RemoteError(thrown.toString(), thrown);
        }
        sawBreak = true;
        return NodeTeam.error(team.brokenBy(), cause);
    }

    @Override
    public PollingPolicy polling() {
        return polling;
    }

    @Override
    public long beforeSleep() {
        check();
        return inside == TeamCall.SEND_RECEIVE ? pairs().checkForDeadlock() : 0;
    }

    @Override
    public void sent(int bytes) {
        if (meter != null) {
            meter.sent(bytes);
        }
    }

    long finished() {
        return finished;
    }

    /** The number of the last collective operation that it has begun. */
    long entered() {
        return entered;
    }

    /** The code of that operation. Read {@link #entered} first. */
    long call() {
        return call;
    }

    PairMessages pairs() {
        PairMessages known = pairs;
        if (known != null) {
            return known;
        }
        synchronized (this) {
            known = pairs;
            if (known == null) {
                known = new PairMessages(this);
                pairs = known;
            }
            return known;
        }
    }

    void wake() {
        PairMessages known = pairs;
        if (known != null) {
            known.wake();
        }
    }

    void close() {
        MemberWatch watching = watch;
        if (watching != null) {
            watching.stopWatching();
        }
        PairMessages known = pairs;
        if (known != null) {
            known.close();
        }
    }
}
