package jp.internal.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;
import jp.internal.cluster.MemoryOrder;
import jp.internal.node.InJvmJob;
import jp.internal.team.step.Elements;
import jp.lang.RemoteError;
import jp.sync.Team.Op;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Teams on nodes in this JVM, with their members wherever the test puts them. */
@Timeout(120)
@SuppressWarnings("EnumOrdinal") // The script picks constants by number.
class TeamTest {
    private static final int NODES = 7;
    private static final InJvmJob JOB = new InJvmJob(NODES);

    private interface Body {
        void run(int rank, TeamMember me) throws Exception;
    }

    private static final Map<Integer, Body> BODIES = new ConcurrentHashMap<>();
    private static final AtomicInteger LAST_BODY = new AtomicInteger();

    /** Only its number is copied, so a body can leave its results with the test. */
    private record Registered(int number) implements TeamRun.Work, Serializable {
        @Override
        public void run(TeamId team, int rank, TeamMember member) throws Exception {
            Objects.requireNonNull(BODIES.get(number)).run(rank, member);
        }
    }

    @AfterAll
    static void close() {
        JOB.close();
    }

    private static void run(InJvmJob job, int[] placement, Body body) {
        int number = LAST_BODY.incrementAndGet();
        BODIES.put(number, body);
        Job home = job.node(0);
        TeamRun.run(home, new TeamHome(home, placement.length, true), placement, new Registered(number));
        BODIES.remove(number);
    }

    private static int[] randomPlacement(Random random, int size) {
        return random.ints(size, 0, 1 + random.nextInt(NODES))
                .map(node -> (node + size) % NODES)
                .toArray();
    }

    @Test
    @SuppressWarnings("NullAway") // A program may pass null.
    void aFailureNamesItsMemberOrItsCall() {
        int[] placement = {0, 1, 1};
        assertThatThrownBy(() -> run(JOB, placement, (rank, me) -> {
                    if (rank == 2) {
                        throw new IOException("disk");
                    }
                    me.barrier();
                }))
                .isInstanceOf(RemoteError.class)
                .hasMessage("Member 2 of the team has failed with java.io.IOException: disk")
                .hasCauseInstanceOf(IOException.class);
        assertThatThrownBy(() -> run(JOB, placement, (rank, me) -> me.allGather(rank == 1 ? new Thread() : null)))
                .isInstanceOf(RemoteError.class)
                .hasMessageStartingWith("Team.Member.allGather has not run: value: java.lang.Thread cannot be copied");
        assertThatThrownBy(() -> run(JOB, placement, (rank, me) -> me.reduceArray(Elements.INT, null, Op.SUM)))
                .isInstanceOf(NullPointerException.class)
                .hasMessage("The array for allReduce is null");
    }

    @Test
    void everyOperationAgreesWithASequentialModel() {
        compareWithModel(0);
    }

    @Test
    @Tag("slow")
    void theyDoSoWithMoreSeeds() {
        IntStream.rangeClosed(1, 3).forEach(TeamTest::compareWithModel);
    }

    /** The model knows nothing of placements, so a result that equals it has the same bits in all. */
    private static void compareWithModel(int seed) {
        Random random = new Random(seed);
        for (int members = 1; members <= 17; members++) {
            int size = members;
            int[] placement = randomPlacement(random, size);
            long script = random.nextLong();
            try {
                run(JOB, placement, (rank, me) -> {
                    checkReductions(new Random(script), size, rank, me);
                    checkValues(new Random(script), size, rank, me);
                });
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ", placement " + Arrays.toString(placement), e);
            }
        }
    }

    private static void checkReductions(Random script, int size, int rank, TeamMember me) {
        // Short, the longest short, long, and for some sizes more than a block with a tiny rest.
        int[] lengths = {1, 0, script.nextInt(50), 2048, 4097 + script.nextInt(3000), size % 6 == 5 ? (1 << 18) + 1 : 7
        };
        for (int length : lengths) {
            Elements elements = Elements.values()[script.nextInt(4)];
            Op op = Op.values()[script.nextInt(4)];
            long seed = script.nextLong();
            Object data = numbers(elements, length, seed + rank);
            if (length == 1) {
                data = me.reduceNumber(elements, data, op);
            } else {
                me.reduceArray(elements, data, op);
            }
            // Long arrays are checked at a sample of their indices.
            for (int i = length - 1; i >= 0; i -= 1 + length / 100) {
                int index = i;
                Number expected =
                        tree(0, size, other -> number(elements, seed + other, index), (a, b) -> apply(op, a, b));
                assertThat(Array.get(data, i))
                        .as("%s of %s[%d] at %d", op, elements, length, i)
                        .isEqualTo(expected);
            }
        }
        Object shape = me.fold("" + rank, (left, right) -> "(" + left + " " + right + ")");
        assertThat(shape)
                .isEqualTo(tree(0, size, other -> "" + other, (left, right) -> "(" + left + " " + right + ")"));
    }

    /** The left part is the largest power of two that leaves something for the right. */
    private static <T> T tree(int first, int count, IntFunction<T> leaf, BinaryOperator<T> fold) {
        int left = Integer.highestOneBit(count - 1);
        return count == 1
                ? leaf.apply(first)
                : fold.apply(tree(first, left, leaf, fold), tree(first + left, count - left, leaf, fold));
    }

    private static Object numbers(Elements elements, int length, long seed) {
        Object array = elements.newArray(length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, number(elements, seed, i));
        }
        return array;
    }

    /** The magnitudes differ so much that any other order of the operations gives other bits. */
    private static Number number(Elements elements, long seed, int index) {
        long bits = (seed * 31 + index * 1_000_003L) * 0x9E3779B97F4A7C15L;
        double real = bits % 97 == 0 ? -0.0 : Math.scalb((double) (bits >> 11), (int) (bits >>> 20 & 15) - 60);
        return switch (elements) {
            case INT -> Integer.valueOf((int) (bits >> 32) | 1);
            case LONG -> Long.valueOf(bits | 1);
            case FLOAT -> Float.valueOf((float) real);
            case DOUBLE -> Double.valueOf(real);
        };
    }

    private static Number apply(Op op, Number left, Number right) {
        if (left instanceof Double || left instanceof Float) {
            double a = left.doubleValue();
            double b = right.doubleValue();
            // A double has enough bits that rounding its result gives that of the operation on floats.
            double c = new double[] {a + b, a * b, Math.min(a, b), Math.max(a, b)}[op.ordinal()];
            return left instanceof Float ? (Number) Float.valueOf((float) c) : (Number) Double.valueOf(c);
        }
        long a = left.longValue();
        long b = right.longValue();
        long c = new long[] {a + b, a * b, Math.min(a, b), Math.max(a, b)}[op.ordinal()];
        return left instanceof Integer ? (Number) Integer.valueOf((int) c) : (Number) Long.valueOf(c);
    }

    private static void checkValues(Random script, int size, int rank, TeamMember me) {
        int root = script.nextInt(size);
        List<Integer> ranks = IntStream.range(0, size).boxed().toList();
        List<List<Integer>> toEach = ranks.stream().map(to -> pair(rank, to)).toList();
        List<List<Integer>> fromEach =
                ranks.stream().map(from -> pair(from, from)).toList();
        takeOwn(me.broadcast(root, toEach.get(0)), pair(root, 0));
        takeOwn(me.scatter(root, rank == root ? toEach : null), pair(root, rank));
        takeOwn(me.scatter(root, Collections.nCopies(size, toEach.get(0))), pair(root, 0));
        me.barrier();
        takeAll(me.gather(root, toEach.get(rank)), rank == root ? fromEach : List.of());
        takeAll(me.allGather(toEach.get(rank)), fromEach);
        takeAll(
                me.allToAll(toEach),
                ranks.stream().map(from -> pair(from, rank)).toList());
        int to = (rank + root) % size;
        int from = (rank + size - root) % size;
        takeOwn(me.sendReceive(to, toEach.get(to), from), pair(from, rank));
        assertThat(me.sendReceive(rank + 1 < size ? rank + 1 : -1, rank, rank - 1))
                .isEqualTo(rank == 0 ? null : rank - 1);
        assertThat(me.broadcast(root, null)).isNull();
    }

    private static List<Integer> pair(int from, int to) {
        return new ArrayList<>(List.of(from, to));
    }

    /** Empties the value, which shows in another check unless it is this member's own copy. */
    private static void takeOwn(@Nullable Object received, List<Integer> expected) {
        assertThat(received).isEqualTo(expected);
        ((List<?>) Objects.requireNonNull(received)).clear();
    }

    private static void takeAll(List<@Nullable Object> received, List<List<Integer>> expected) {
        assertThat(received).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            takeOwn(received.get(i), expected.get(i));
        }
    }

    @Test
    void membersThatAllSendMoreThanALinkHoldsDoNotDeadlock() {
        byte[] noise = new byte[12 << 20];
        new Random(1).nextBytes(noise);
        run(JOB, new int[] {0, 1, 2}, (rank, me) -> {
            assertThat(Arrays.equals((byte[]) me.sendReceive((rank + 1) % 3, noise, (rank + 2) % 3), noise))
                    .isTrue();
            assertThat(me.allGather(noise))
                    .allMatch(copy -> Arrays.equals((byte[]) copy, noise))
                    .hasSize(3);
        });
    }

    /** Runs the body with the members on one node and on several, and gives each member's error. */
    private static List<String> errorsOf(Body body) {
        List<String> errors = Collections.synchronizedList(new ArrayList<>());
        for (int[] placement : new int[][] {{1, 1, 1}, {0, 1, 2}}) {
            run(JOB, placement, (rank, me) -> {
                try {
                    body.run(rank, me);
                    me.barrier();
                    errors.add("none");
                } catch (RuntimeException e) {
                    errors.add(e.toString());
                }
            });
        }
        return errors;
    }

    private static void assertAllAreTold(String pattern, Body body) {
        assertThat(errorsOf(body))
                .hasSize(6)
                .allSatisfy(error -> assertThat(error).containsPattern(pattern));
    }

    @Test
    void differentCallsGiveAnErrorOnAllMembers() {
        assertAllAreTold(
                "RemoteError.*member . has called barrier.., but member 2 has called allGather", (rank, me) -> {
                    if (rank == 2) {
                        me.allGather(1);
                    }
                });
        assertAllAreTold(
                "broadcast.root 0., but member 2 has called broadcast.root 1", (rank, me) -> me.broadcast(rank / 2, 1));
        assertAllAreTold(
                "allReduce.int, SUM., but member 2 has called allReduce.int, MAX",
                (rank, me) -> me.reduceNumber(Elements.INT, new int[1], rank < 2 ? Op.SUM : Op.MAX));
        assertAllAreTold(
                "allReduce.long\\[3], MIN., but member 2 has called allReduce.long\\[9000]",
                (rank, me) -> me.reduceArray(Elements.LONG, new long[rank < 2 ? 3 : 9000], Op.MIN));
    }

    @Test
    void sendsAndReceivesThatDoNotFitGiveAnErrorOnAllMembers() {
        assertAllAreTold(
                "member 0 waits for a value from member 1, which has called barrier",
                (rank, me) -> me.sendReceive(-1, null, rank == 0 ? 1 : -1));
        assertAllAreTold(
                "(waits for a value from member .(, which )?){3}",
                (rank, me) -> me.sendReceive(-1, null, (rank + 1) % 3));
        assertAllAreTold(
                "member 0 has sent a value to member 2, which has called barrier.. without receiving it",
                (rank, me) -> me.sendReceive(rank == 0 ? 2 : -1, "unwanted", -1));
        assertAllAreTold("member 0 waits to send to member 1, which has called barrier", (rank, me) -> {
            byte[] noise = new byte[1 << 20];
            new Random(1).nextBytes(noise);
            for (int i = 0; rank == 0 && i < 1000; i++) {
                me.sendReceive(1, noise, -1);
            }
        });
    }

    @Test
    void badArgumentsGiveAnErrorOnAllMembers() {
        assertAllAreTold(
                "IllegalArgumentException: The root is 3, but the ranks are 0 to 2", (rank, me) -> me.gather(3, 1));
        assertAllAreTold("The receiver is 7", (rank, me) -> me.sendReceive(rank == 1 ? 7 : -1, 1, -1));
        assertAllAreTold(
                "scatter needs a value for each of 3 members, but got 2", (rank, me) -> me.scatter(1, List.of(1, 2)));
        assertAllAreTold("Thread", (rank, me) -> me.gather(0, rank == 2 ? Thread.currentThread() : "copyable"));
        assertAllAreTold(
                "ArithmeticException",
                (rank, me) -> me.fold(rank, (left, right) -> {
                    throw new ArithmeticException();
                }));
        double[] one = new double[9000];
        assertThatThrownBy(() -> run(JOB, new int[] {1, 1}, (rank, me) -> me.reduceArray(Elements.DOUBLE, one, Op.SUM)))
                .hasMessageContaining("members 0 and 1 passed the same array");
    }

    @Test
    void aMemberThatEndsOrIsInterruptedIsNamed() {
        assertThatThrownBy(() -> run(JOB, new int[] {0, 1, 2}, (rank, me) -> {
                    if (rank != 2) {
                        me.barrier();
                    }
                }))
                .isInstanceOf(RemoteError.class)
                .hasMessageContaining("member 2 has ended");
        assertAllAreTold("member 1 was interrupted", (rank, me) -> {
            if (rank == 1) {
                Thread.currentThread().interrupt();
            }
        });
    }

    @Test
    void aFailureLetsTheOthersFinishTheOperationBeforeIt() {
        for (int round = 0; round < 5; round++) {
            AtomicInteger passed = new AtomicInteger();
            assertThatThrownBy(() -> run(JOB, new int[] {0, 1, 2, 3, 4, 5, 6}, (rank, me) -> {
                        me.barrier();
                        passed.incrementAndGet();
                        if (rank == 0) {
                            throw new IllegalStateException("gave up");
                        }
                        me.barrier();
                    }))
                    .isExactlyInstanceOf(IllegalStateException.class);
            assertThat(passed).hasValue(7);
        }
    }

    @Test
    void sendReceiveWaitsForNoThirdMember() {
        CountDownLatch exchanged = new CountDownLatch(2);
        run(JOB, new int[] {0, 1, 1}, (rank, me) -> {
            if (rank < 2) {
                assertThat(me.sendReceive(1 - rank, rank, 1 - rank)).isEqualTo(1 - rank);
                exchanged.countDown();
            }
            exchanged.await();
        });
    }

    @Test
    void aDeathBreaksTheTeamsOfThatNodeAndNoOther() throws Exception {
        ExecutorService callers = Executors.newCachedThreadPool();
        CountDownLatch started = new CountDownLatch(5);
        CountDownLatch broken = new CountDownLatch(1);
        try (InJvmJob job = new InJvmJob(3)) {
            Future<?> spared = callers.submit(() -> run(job, new int[] {0, 1}, (rank, me) -> {
                me.barrier();
                started.countDown();
                broken.await();
                assertThat(me.allGather(rank)).containsExactly(0, 1);
            }));
            Future<?> hit = callers.submit(() -> run(job, new int[] {0, 1, 2}, (rank, me) -> {
                me.barrier();
                started.countDown();
                if (rank == 2) {
                    broken.await();
                }
                me.barrier();
            }));
            started.await();
            job.kill(2);
            assertThatThrownBy(hit::get).cause().hasMessage("The team is broken: member 2 is lost. Node 2 was killed.");
            broken.countDown();
            spared.get();
        } finally {
            callers.shutdownNow();
        }
    }

    /** Counts a node's messages by their releases, and has each carry something. */
    private static final class CountingOrder extends MemoryOrder {
        final AtomicLong released = new AtomicLong();
        final AtomicLong acquired = new AtomicLong();

        @Override
        public Object release(int toNode) {
            released.incrementAndGet();
            return new int[] {toNode};
        }

        @Override
        public void acquire(int fromNode, @Nullable Object carried) {
            acquired.addAndGet(carried instanceof int[] ? 1 : 0);
        }
    }

    @Test
    void atThirtyTwoNodesEachSendsFiveMessagesABarrier() throws Exception {
        int rounds = 20;
        ExecutorService parties = Executors.newCachedThreadPool();
        try (InJvmJob job = new InJvmJob(32)) {
            List<CountingOrder> orders = new ArrayList<>();
            for (int node = 0; node < 32; node++) {
                orders.add(new CountingOrder());
                job.node(node).orderMemoryBy(orders.get(node));
            }
            run(job, IntStream.range(0, 64).map(rank -> rank / 2).toArray(), (rank, me) -> {
                long calls = me.team.job.endpoint().control().requestsSent();
                for (int i = 0; i < rounds; i++) {
                    me.barrier();
                }
                assertThat(me.team.job.endpoint().control().requestsSent()).isEqualTo(calls);
            });
            // The members' ends are one more meeting.
            assertThat(orders).allMatch(order -> order.released.getAndSet(0) == 5L * (rounds + 1));
            assertThat(orders).allMatch(order -> order.acquired.getAndSet(0) == 5L * (rounds + 1));

            int[] oneEach = IntStream.range(0, 32).map(node -> 1).toArray();
            long settlement = Objects.requireNonNull(
                            BarrierSettlement.begin(job.node(0), oneEach, BitSet.valueOf(new long[] {-1})))
                    .number();
            List<Future<Boolean>> passed = new ArrayList<>();
            for (int node = 0; node < 32; node++) {
                SettledBarrier barrier = Objects.requireNonNull(SettledBarrier.find(job.node(node), settlement));
                passed.add(parties.submit(barrier::sync));
            }
            for (Future<Boolean> party : passed) {
                assertThat(party.get()).isTrue();
            }
            assertThat(orders).allMatch(order -> order.released.get() == 5);
        } finally {
            parties.shutdownNow();
        }
    }
}
