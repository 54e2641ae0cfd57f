package jp.internal.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import jp.internal.cluster.MemoryOrder;
import jp.internal.node.InJvmJob;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.storage.RawBits;
import jp.lang.RemoteError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Shared arrays on three nodes in this JVM, with the checks written out by hand. */
class SharedMemoryTest {
    private static final AtomicReference<Object> RECEIVED = new AtomicReference<>();

    private static final RuntimeOperation RECEIVE =
            RuntimeOperation.ofStatic(SharedMemoryTest.class, "receive", args -> {
                RECEIVED.set(args.orNull(0));
                return null;
            });

    private InJvmJob job;

    @BeforeEach
    void start() {
        ArrayChecks.enable();
        job = new InJvmJob(3);
    }

    @AfterEach
    void stop() {
        job.close();
    }

    private SharedMemory memory(int node) {
        return SharedMemory.of(job.node(node));
    }

    private <T> T shared(T array) {
        SharedArrays.share(memory(0), array, "a");
        return array;
    }

    private double[][] matrix(int rows, int columns) {
        return (double[][]) SharedArrays.newArray(memory(0), double[][].class, new int[] {rows, columns}, "a");
    }

    @SuppressWarnings("unchecked")
    private <T> T pass(T value, int from, int to) {
        RECEIVE.callNode(job.node(from), to, new Object[] {value});
        return (T) RECEIVED.getAndSet(null);
    }

    private static double get(double[] array, int index) {
        ArrayChecks.read(ArrayChecks.find(array), index, index + 1);
        return array[index];
    }

    private static void set(double[] array, int index, double value) {
        Object token = ArrayChecks.beforeWrite(ArrayChecks.find(array), index, index + 1);
        array[index] = value;
        ArrayChecks.afterWrite(token, array, index, index + 1);
    }

    @SuppressWarnings("unchecked")
    private static <T> T get(T[] array, int index) {
        SharedArray shared = ArrayChecks.find(array);
        ArrayChecks.read(shared, index, index + 1);
        return (T) ArrayChecks.element(shared, index, array[index]);
    }

    private static <T> void set(T[] array, int index, T value) {
        array[index] = value;
        ArrayChecks.stored(array, index, value);
    }

    private long bytesReceived(int node) {
        return memory(node).costs().stream()
                .mapToLong(site -> site.fetchedBytes() + site.changedBytes())
                .sum();
    }

    @Test
    void anArrayComesBackAsItselfWithWritesThatTookAnotherWay() {
        double[] original = shared(new double[1000]);
        double[] second = pass(original, 0, 1);
        assertThat(get(original, 999)).isZero();
        set(second, 999, -0.0);
        set(second, 0, Double.longBitsToDouble(0x7ff8000000000123L));
        assertThat(pass(pass(second, 1, 2), 2, 0)).isSameAs(original);
        assertThat(Double.doubleToRawLongBits(get(original, 999))).isEqualTo(Long.MIN_VALUE);
        assertThat(Double.doubleToRawLongBits(get(original, 0))).isEqualTo(0x7ff8000000000123L);
    }

    @Test
    void aBlockFollowsItsWriterAndThenCostsNothing() {
        double[] second = pass(shared(new double[1000]), 0, 1);
        set(second, 5, 1);
        pass(null, 1, 2);
        long before = bytesReceived(0);
        set(second, 5, 2);
        assertThat(memory(1).node.dirtyCount()).isZero();
        pass(null, 1, 0);
        assertThat(bytesReceived(0)).isEqualTo(before);
    }

    @Test
    void aFirstWriterOfManyBlocksTakesTheirHomesAndSendsNothing() {
        double[] original = shared(new double[20_000]);
        double[] second = pass(original, 0, 1);
        Object token = ArrayChecks.beforeWrite(ArrayChecks.find(second), 0, second.length);
        Arrays.fill(second, 1);
        ArrayChecks.afterWrite(token, second, 0, second.length);
        pass(null, 1, 0);
        assertThat(bytesReceived(0)).isZero();
        ArrayChecks.readAll(original, false);
        assertThat(original).containsOnly(1);
    }

    @Test
    void aMessageCarriesTheDiffsForItsReceiverEvenIfTheHomeHasMoved() {
        job.close();
        job = new InJvmJob(3, false);
        double[] original = shared(new double[2]);
        double[] second = pass(original, 0, 1);
        double[] third = pass(original, 0, 2);
        assertThat(get(third, 0)).isZero();
        set(second, 0, 1);
        memory(0).acquire(1, memory(1).release(0));
        assertThat(original).containsExactly(1, 0);
        pass(null, 0, 1);

        // Node 1 is the home by now, but node 2 has last heard from node 0.
        assertThat(get(original, 1)).isZero();
        set(third, 1, 2);
        memory(0).acquire(2, memory(2).release(0));
        assertThat(get(original, 1)).isEqualTo(2);
        assertThat(memory(2).node.awaitedDiff(Coherence.NOBODY)).isEqualTo(Coherence.NOBODY);
    }

    @Test
    void rowsThatAreDealtRoundAreFetchedAhead() {
        double[][] second = pass(shared(new double[600][10]), 0, 1);
        for (int row = 1; row < 600; row += 3) {
            assertThat(get(get(second, row), 0)).isZero();
        }
        assertThat(memory(1).costs().get(0).misses()).isLessThan(15);
        assertThat(bytesReceived(1)).isEqualTo(200 * 10 * Double.BYTES + 600 * Integer.BYTES);
    }

    @Test
    void rowsOfAnyLengthAreFetchedAheadWhicheverNodesMadeThem() {
        double[][] first = shared(new double[1500][]);
        List<double[][]> copies = List.of(first, pass(first, 0, 1), pass(first, 0, 2));
        Random random = new Random(1);
        for (int node = 0; node < 3; node++) {
            for (int row = node; row < first.length; row += 3) {
                double[] values = new double[1 + random.nextInt(400)];
                values[0] = row;
                get(copies.get(node), row);
                set(copies.get(node), row, values);
            }
            pass(null, node, (node + 1) % 3);
        }
        for (int row = 0; row < first.length; row++) {
            double[] values = get(first, row);
            ArrayChecks.readAll(values, false);
            assertThat(values[0]).isEqualTo(row);
        }
        assertThat(memory(0).costs().get(0).misses()).isLessThan(60);
    }

    @Test
    void elementsOfEveryTypeTravelInRunsOfAnyLength() {
        Random random = new Random(1);
        for (Object original : List.of(
                new double[300],
                new long[300],
                new int[600],
                new float[600],
                new short[1100],
                new char[1100],
                new byte[2100],
                new boolean[2100])) {
            int length = Array.getLength(original);
            Object second = pass(shared(original), 0, 1);
            for (int runs : new int[] {1, 3, 100, length}) {
                ArrayChecks.readAll(second, false);
                Object token = ArrayChecks.beforeWrite(ArrayChecks.find(original), 0, length);
                for (int index = 0; index < length; index += 1 + random.nextInt(runs) / Math.max(1, runs - 1)) {
                    RawBits.set(original, index, RawBits.get(original, index) ^ (random.nextLong() | 1));
                }
                ArrayChecks.afterWrite(token, original, 0, length);
                pass(null, 0, 1);
                assertThat(RawBits.differences(original, second).cardinality()).isZero();
                assertThat(second).isEqualTo(original);
            }
        }
    }

    @Test
    void aReaderIsSentOnlyTheChangesUntilItStopsReading() {
        double[] original = shared(new double[200]);
        double[] second = pass(original, 0, 1);
        for (int round = 0; round < 10; round++) {
            assertThat(get(second, 7)).isEqualTo(round);
            set(original, 7, round + 1);
            memory(1).acquire(0, memory(0).release(1));
        }
        assertThat(memory(1).costs().get(0).misses()).isEqualTo(1);
        assertThat(bytesReceived(1)).isEqualTo((200 + 10) * Double.BYTES);
        for (int round = 0; round < 50; round++) {
            set(original, 7, -round);
            pass(null, 0, 1);
        }
        assertThat(bytesReceived(1)).isLessThan((200 + 20) * Double.BYTES);
        assertThat(get(second, 7)).isEqualTo(-49);
    }

    @Test
    void aCallCarriesTheUpdatesForItsReceiverEvenIfAnEarlierMessageIsUnread() {
        double[] original = shared(new double[2]);
        double[] second = pass(original, 0, 1);
        assertThat(get(second, 0)).isZero();
        set(original, 0, 1);
        Object unread = memory(0).release(1);
        set(original, 1, 2);
        pass(null, 0, 1);
        assertThat(second).containsExactly(1, 2);
        set(original, 0, 3);
        pass(null, 0, 1);
        memory(1).acquire(0, unread);
        assertThat(second).containsExactly(3, 2);
    }

    @Test
    void aSummaryIsKeptUntilAnyNodeWrites() {
        double[] original = shared(new double[2]);
        double[] second = pass(original, 0, 1);
        AtomicLong scans = new AtomicLong();
        LongSupplier summary = () -> ArrayChecks.summary(ArrayChecks.find(original), 0, 2, scans::incrementAndGet);
        Object token = ArrayChecks.beforeWrite(ArrayChecks.find(original), 0, 2);
        assertThat(List.of(summary.getAsLong(), summary.getAsLong())).containsExactly(1L, 1L);
        ArrayChecks.afterWrite(token, original, 0, 2);
        assertThat(summary.getAsLong()).isEqualTo(2);
        set(original, 0, 1);
        assertThat(summary.getAsLong()).isEqualTo(3);
        set(second, 1, 1);
        pass(null, 1, 0);
        assertThat(get(original, 1)).isEqualTo(1);
        assertThat(summary.getAsLong()).isEqualTo(4);
        ArrayChecks.keep(original, true, false);
        assertThat(List.of(summary.getAsLong(), summary.getAsLong())).containsExactly(5L, 6L);
    }

    @Test
    void rowsExistOnlyWhereTheyAreUsedAndCanBeSwappedAndReplaced() {
        double[][] original = matrix(600, 10);
        double[][] second = pass(original, 0, 1);
        double[] row = get(second, 300);
        set(row, 3, 8);
        set(second, 300, get(second, 1));
        set(second, 1, row);
        set(second, 2, new double[] {4});
        pass(null, 1, 0);
        assertThat(memory(0).node.replicas())
                .filteredOn(array -> ((SharedArray) array).elementsOrNull() != null)
                .hasSize(1);
        assertThat(get(get(original, 1), 3)).isEqualTo(8);
        assertThat(get(get(original, 300), 3)).isZero();
        assertThat(get(get(original, 2), 0)).isEqualTo(4);
        assertThat(pass(row, 1, 0)).isSameAs(get(original, 1));
    }

    @Test
    void codeWithoutChecksReadsAndWritesWhatItKeeps() {
        double[][] original = matrix(2, 600);
        double[][] second = pass(original, 0, 1);
        ArrayChecks.keep(second, true, true);
        second[0][599] = 1;
        second[1] = new double[] {2};
        pass(null, 1, 0);
        assertThat(get(get(original, 0), 599)).isEqualTo(1);
        assertThat(get(get(original, 1), 0)).isEqualTo(2);
        for (int round = 0; round < 10; round++) {
            set(get(original, 0), 5, round);
            set(original, 1, new double[] {round});
            pass(null, 0, 1);
            assertThat(second[0][5]).isEqualTo(round);
            assertThat(second[1]).containsExactly(round);
        }
    }

    @Test
    void anArrayThatWasKeptBeforeItWasSharedStaysKept() {
        double[] original = new double[3];
        ArrayChecks.keep(original, true, false);
        double[] second = pass(shared(original), 0, 1);
        set(second, 1, 1);
        pass(null, 1, 0);
        original[2] = original[1] + 1;
        pass(null, 0, 1);
        assertThat(get(second, 2)).isEqualTo(2);
    }

    @Test
    void aMutableElementIsRefusedAndLeavesTheOldOne() {
        Object[] second = pass(shared(new Object[] {"old"}), 0, 1);
        assertThatThrownBy(() -> set(second, 0, new ArrayList<String>()))
                .isInstanceOf(RemoteError.class)
                .hasMessageStartingWith("a is shared, so it cannot hold a java.util.ArrayList");
        assertThat(get(second, 0)).isEqualTo("old");
    }

    @Test
    void aDeathLosesOnlyTheBlocksThatWereThere() {
        double[] original = shared(new double[1000]);
        double[] second = pass(original, 0, 1);
        double[] third = pass(original, 0, 2);
        set(second, 0, 1);
        set(second, 999, 1);
        pass(null, 1, 2);
        for (int value = 2; value < 5; value++) {
            set(third, 999, value);
            pass(null, 2, 0);
        }
        job.kill(1);
        assertThat(get(original, 999)).isEqualTo(4);
        assertThatThrownBy(() -> get(original, 0))
                .isInstanceOf(RemoteError.class)
                .hasMessage("A part of the shared array a is lost: Node 1 was killed.");
    }

    @Test
    void threadsWriteNeighboursWhileOthersPublishAndCollect() throws Exception {
        int threads = 6;
        int rounds = 60;
        double[] original = shared(new double[700]);
        List<double[]> copies = List.of(original, pass(original, 0, 1), pass(original, 0, 2));
        CyclicBarrier barrier = new CyclicBarrier(threads);
        ExecutorService pool = Executors.newCachedThreadPool();
        try {
            List<Future<?>> all = new ArrayList<>();
            for (int thread = 0; thread < threads; thread++) {
                int id = thread;
                all.add(pool.submit(() -> {
                    double[] mine = copies.get(id % 3);
                    for (int round = 0; round < rounds; round++) {
                        Object token = ArrayChecks.beforeWrite(ArrayChecks.find(mine), 0, mine.length);
                        for (int i = (id + round) % threads; i < mine.length; i += threads) {
                            mine[i]++;
                        }
                        ArrayChecks.afterWrite(token, mine, 0, mine.length);
                        memory(id % 3).release(MemoryOrder.ANYWHERE);
                        barrier.await();
                    }
                    return null;
                }));
            }
            CompletableFuture.runAsync(memory(1).collector::collect, pool).get();
            for (Future<?> thread : all) {
                thread.get();
            }
        } finally {
            pool.shutdownNow();
        }
        ArrayChecks.readAll(original, false);
        assertThat(original).containsOnly(rounds);
    }

    @Test
    void anArrayIsFreedOnAllNodesOnceNoneRefersToIt() {
        double[][] live = pass(spreadOverNodes(), 0, 2);
        double[] aliasOfRow = get(pass(spreadOverNodes(), 0, 1), 1);
        spreadOverNodes();
        Object[] cycle = shared(new Object[1]);
        set(cycle, 0, cycle);
        pass(cycle, 0, 1);
        ArrayChecks.keep(pass(shared(new int[][] {{1}}), 0, 1), true, true);
        cycle = null;
        memory(2).collector.collect();
        memory(0).collector.collect();
        assertThat(memory(0).node.replicas())
                .as("one matrix with two rows, and one row")
                .hasSize(4);
        assertThat(memory(1).node.replicas()).hasSize(4);
        for (double[] row : List.of(get(live, 0), get(live, 1), aliasOfRow)) {
            assertThat(List.of(get(row, 0), get(row, 300), get(row, 599))).containsExactly(1.0, 2.0, 3.0);
        }
    }

    @Test
    void anArrayThatTheJdkWritesOnSeveralNodesIsFreedButLosesNoWrite() {
        double[] original = shared(new double[2]);
        ArrayChecks.keep(original, true, false);
        keepAndDrop(pass(original, 0, 1), 7);
        Object[] names = shared(new Object[1]);
        ArrayChecks.keep(names, true, false);
        ArrayChecks.keep(pass(names, 0, 2), true, false);
        new ArraySurvey(memory(1).arrays).begin();
        pass(null, 1, 0);
        assertThat(original).containsExactly(7, 0);
        original = null;
        names = null;
        memory(0).collector.collect();
        for (int node = 0; node < 3; node++) {
            assertThat(memory(node).node.replicas()).isEmpty();
        }
    }

    private static void keepAndDrop(double[] array, double value) {
        ArrayChecks.keep(array, true, false);
        array[0] = value;
    }

    /** Each row has a block on each node. */
    private double[][] spreadOverNodes() {
        double[][] original = shared(new double[2][600]);
        for (int node = 1; node < 3; node++) {
            double[][] copy = pass(original, 0, node);
            for (int row = 0; row < 2; row++) {
                set(get(original, row), 0, 1);
                set(get(copy, row), node == 1 ? 300 : 599, node + 1);
            }
            pass(null, node, 0);
        }
        return original;
    }
}
