package jp.sync;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.ReferenceRepair;
import jp.internal.team.MemberWatch;
import jp.internal.team.TeamHome;
import jp.internal.team.TeamId;
import jp.internal.team.TeamMember;
import jp.internal.team.TeamRun;
import jp.internal.team.step.Elements;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of threads, on any nodes, that compute in step. Each thread uses one {@link Member}, and all members make the same
 * calls in the same order.
 *
 * <pre>{@code
 * Team.run(workers, me -> {
 *     double error = me.allReduce(relax(me.rank(), me.size()), Team.Op.MAX);
 * });
 * }</pre>
 *
 * <p>If a member fails, is interrupted, ends or dies while others wait for it, or makes a different call, the team breaks for good.
 * The others then get a {@link RemoteError} that names the member and the cause.
 */
public final class Team extends RemoteObject implements Resident {
    private static final RuntimeOperation MEMBER = RuntimeOperation.of(
            Team.class, "member", (self, args) -> self.home.take((Integer) args.get(0), (Integer) args.get(1)));

    private final TeamHome home;

    /** How {@code allReduce} combines numbers: as Java's {@code +}, {@code *}, {@link Math#min} and {@link Math#max} do. */
    public enum Op {
        SUM,
        PRODUCT,
        MIN,
        MAX
    }

    /** What each thread of {@link #run} does. */
    @FunctionalInterface
    public interface Body {
        void run(Member me) throws Throwable;
    }

    private record Work(Body body) implements TeamRun.Work, Serializable {
        @Override
        public void run(TeamId team, int rank, TeamMember member) throws Throwable {
            Member me = new Member(null, team, rank);
            me.started = member;
            body.run(me);
        }
    }

    private Team(int parties) {
        Job job = Job.current();
        home = TeamHome.open(job, parties, this);
        if (job.keepsGoing()) {
            ReferenceRepair.register(this, home::died);
        }
    }

    /**
     * Makes a team for threads that the program starts itself. It passes by reference.
     *
     * @throws IllegalArgumentException if there is not at least one party
     */
    public static Team of(int parties) {
        return new Team(parties);
    }

    /**
     * Starts so many threads, in blocks of neighbouring ranks over all nodes, and waits until all have ended. Each runs its own copy
     * of the body.
     *
     * <p>The first failure of a body is thrown here: as itself if it is unchecked, and otherwise as the cause of a {@link
     * RemoteError}. An interrupt is passed on to the threads and breaks the team; this method then throws {@code RemoteError}, and
     * leaves the flag set.
     *
     * @throws IllegalArgumentException if there is not at least one party
     */
    public static void run(int parties, Body body) {
        TeamRun.run(Job.current(), parties, new Work(Objects.requireNonNull(body, "body")));
    }

    /**
     * Takes the member with this rank. A wrong rank also breaks the team, since the others would wait for ever.
     *
     * @throws IllegalArgumentException unless the rank is from 0 to one less than the team's size
     * @throws IllegalStateException if it has been taken before
     */
    public Member member(int rank) {
        Member member = new Member(
                this, MEMBER.ask(this, TeamId.class, rank, Job.current().node()), rank);
        member.watch().taken();
        return member;
    }

    /**
     * One thread's part in a team. Every operation but {@link #sendReceive} waits until all members have called it, and what each did
     * before then happens before what any does afterwards. Values are copied as in a call.
     *
     * <p>A reduction gives every member the same bits, which depend only on the values and on the number of members. An interrupt
     * breaks the team, and the flag stays set.
     */
    @SuppressWarnings({"unchecked", "NullAway"
    }) // All members pass values of one type, which says whether they can be null.
    public static final class Member implements Serializable {
        private static final long serialVersionUID = 1L;

        @SuppressWarnings("serial") // It passes by reference.
        private final @Nullable Team team;

        private final TeamId id;
        private final int rank;

        // The first in Team.run, and otherwise the second.
        private transient @Nullable TeamMember started;
        private transient @Nullable MemberWatch watch;

        private Member(@Nullable Team team, TeamId id, int rank) {
            this.team = team;
            this.id = id;
            this.rank = rank;
        }

        /** This member's number, from 0. */
        public int rank() {
            return rank;
        }

        /** The number of members. */
        public int size() {
            return id.size();
        }

        /** Waits until all members have called this method. */
        public void barrier() {
            state().barrier();
        }

        /** Combines the numbers of all members. */
        public int allReduce(int x, Op op) {
            return ((int[]) state().reduceNumber(Elements.INT, new int[] {x}, op))[0];
        }

        /** Combines the numbers of all members. */
        public long allReduce(long x, Op op) {
            return ((long[]) state().reduceNumber(Elements.LONG, new long[] {x}, op))[0];
        }

        /** Combines the numbers of all members. */
        public double allReduce(double x, Op op) {
            return ((double[]) state().reduceNumber(Elements.DOUBLE, new double[] {x}, op))[0];
        }

        /** Replaces each element by the combination of all members' elements at that index. The arrays must be equally long. */
        public void allReduce(int[] data, Op op) {
            state().reduceArray(Elements.INT, data, op);
        }

        /** As {@link #allReduce(int[], Op)}. */
        public void allReduce(long[] data, Op op) {
            state().reduceArray(Elements.LONG, data, op);
        }

        /** As {@link #allReduce(int[], Op)}. */
        public void allReduce(float[] data, Op op) {
            state().reduceArray(Elements.FLOAT, data, op);
        }

        /** As {@link #allReduce(int[], Op)}. */
        public void allReduce(double[] data, Op op) {
            state().reduceArray(Elements.DOUBLE, data, op);
        }

        /**
         * Folds the values of all members in rank order. The fold need only be associative. It gets copies, which it may change. It
         * runs on the threads of some of the members, so all must pass one that does the same.
         */
        public <T extends @Nullable Object> T allReduce(T value, BinaryOperator<T> fold) {
            return (T) state().fold(value, (BinaryOperator<@Nullable Object>) fold);
        }

        /** Gives every member a copy of the root's value. The others' are ignored. */
        public <T extends @Nullable Object> T broadcast(int root, @Nullable T value) {
            return (T) state().broadcast(root, value);
        }

        /** Gives each member the element of the root's list at its rank. The others' lists are ignored. */
        public <T extends @Nullable Object> T scatter(int root, @Nullable List<T> values) {
            return (T) state().scatter(root, values);
        }

        /** Gives the root the values of all members in rank order, and the others an empty list. */
        public <T extends @Nullable Object> List<T> gather(int root, T value) {
            return (List<T>) state().gather(root, value);
        }

        /** Gives every member the values of all, in rank order. */
        public <T extends @Nullable Object> List<T> allGather(T value) {
            return (List<T>) state().allGather(value);
        }

        /** Sends each member the element at its rank, and gives what each has sent to this one, in rank order. */
        public <T extends @Nullable Object> List<T> allToAll(List<T> values) {
            return (List<T>) state().allToAll(values);
        }

        /**
         * Sends a value to one member and receives one from another, and waits only for those two. Values between two members keep
         * their order. Each must have been received before the team's next other operation.
         *
         * @param to negative to send nothing
         * @param from negative to receive nothing, and give null
         */
        public <T extends @Nullable Object> T sendReceive(int to, @Nullable T value, int from) {
            return (T) state().sendReceive(to, value, from);
        }

        private TeamMember state() {
            return started != null ? started : watch().use().keeping(team);
        }

        private MemberWatch watch() {
            if (watch == null) {
                watch = new MemberWatch(Job.current(), id, rank);
            }
            return watch;
        }

        /** A member that has made no call can be sent to the thread that is to use it. */
        private void writeObject(ObjectOutputStream out) throws IOException {
            if (watch != null) {
                watch.handedOn();
            }
            out.defaultWriteObject();
        }

        @Override
        public String toString() {
            return "member " + rank + " of " + id.size();
        }
    }
}
