package jp.internal.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import jp.internal.cluster.Job;
import jp.internal.migration.ObjectMigration;
import jp.internal.node.Box;
import jp.internal.node.Boxes;
import jp.internal.node.InJvmJob;
import jp.internal.recovery.ReferenceRepair;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DistributedCollectorTest {
    private static final long POLL_MILLIS = 20;

    /** What the program on each node refers to. */
    private final Map<Integer, Box> held = new HashMap<>();

    private final InJvmJob job = new InJvmJob(3);

    @AfterEach
    void closeJob() {
        job.close();
    }

    /** Makes an object on node 0, and passes it from node to node. Only those nodes refer to it afterwards. */
    private WeakReference<Box> lendThrough(int... nodes) {
        Box box = job.newBox(0);
        WeakReference<Box> original = new WeakReference<>(box);
        for (int node : nodes) {
            box = job.pass(box, node);
            held.put(node, box);
        }
        return original;
    }

    private Box heldOn(int node) {
        return Objects.requireNonNull(held.get(node));
    }

    private static void collectUntil(BooleanSupplier condition) throws InterruptedException {
        for (System.gc(); !condition.getAsBoolean(); System.gc()) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Returns once a node has found its garbage and its returns have reached node 0. */
    private void awaitRound(int node) throws InterruptedException {
        WeakReference<Box> witness = new WeakReference<>(lentAndDropped(node));
        collectUntil(() -> witness.refersTo(null));
    }

    private Box lentAndDropped(int node) {
        Box box = job.newBox(0);
        job.pass(box, node);
        return box;
    }

    private void awaitNoEntries(int... nodes) throws InterruptedException {
        collectUntil(() -> Arrays.stream(nodes)
                .allMatch(node -> job.directory(node).entries().isEmpty()));
    }

    @Test
    void anObjectLivesAsLongAsAnotherNodeRefersToIt() throws InterruptedException {
        WeakReference<Box> original = lendThrough(1);
        awaitRound(1);
        assertThat(Boxes.increment(heldOn(1))).isEqualTo(1);

        held.clear();
        collectUntil(() -> original.refersTo(null));
        awaitNoEntries(0, 1);
    }

    @Test
    void aNodeThatPassedAReferenceOnKeepsItsLoan() throws InterruptedException {
        WeakReference<Box> original = lendThrough(1, 2);
        held.remove(1);
        awaitRound(1);
        assertThat(Boxes.increment(heldOn(2))).isEqualTo(1);

        held.clear();
        collectUntil(() -> original.refersTo(null));
        awaitNoEntries(0, 1, 2);
    }

    @Test
    void anObjectThatHasMovedIsKeptAndFreedAtItsNewHome() throws InterruptedException {
        lendThrough(2);
        assertThat(ObjectMigration.migrate(heldOn(2), 1)).isTrue();
        awaitRound(1);
        assertThat(job.directory(1).keptCount()).isEqualTo(1);
        assertThat(Boxes.increment(heldOn(2))).isEqualTo(1);

        held.clear();
        awaitNoEntries(0, 1, 2);
    }

    @Test
    void aReferenceOutlivesTheNodeThatItCameThrough() throws InterruptedException {
        WeakReference<Box> original = lendThrough(1, 2);
        job.kill(1);
        List<Job> survivors = List.of(job.node(0), job.node(2));
        survivors.forEach(node -> ReferenceRepair.repair(node, List.of(1)));
        survivors.forEach(node -> ReferenceRepair.writeOff(node, List.of(1)));
        awaitRound(2);
        assertThat(Boxes.increment(heldOn(2))).isEqualTo(1);

        held.remove(2);
        collectUntil(() -> original.refersTo(null));
    }
}
