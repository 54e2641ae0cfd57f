package jp.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.node.Box;
import jp.internal.node.Boxes;
import jp.internal.node.InJvmJob;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.lang.RemoteError;
import karmi.reference.spi.PeerControl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ObjectMigrationTest {
    private final InJvmJob job = new InJvmJob(3);

    @AfterEach
    void closeJob() {
        job.close();
    }

    @Test
    void theFieldsGoIntoTheStandInThatTheNewHomeHas() {
        Box original = job.newBox(0);
        original.count = 7;
        original.content = new int[] {1, 2};
        Box standIn = job.pass(original, 1);

        assertThat(ObjectMigration.migrate(original, 1)).isTrue();

        assertThat(Handles.homeOf(standIn)).isNull();
        assertThat(standIn.count).isEqualTo(7);
        assertThat(standIn.content).isEqualTo(new int[] {1, 2});
        assertThat(original.content).isNull();
        assertThat(Handles.nodeOf(original)).isEqualTo(1);
        assertThat(Boxes.increment(original)).isEqualTo(8);
        assertThat(job.pass(standIn, 0)).isSameAs(original);
    }

    @Test
    void aCallerThatMissedTheMoveFindsTheObjectAndRemembersWhere() {
        Box original = job.newBox(0);
        Box stale = job.pass(original, 2);
        assertThat(ObjectMigration.migrate(original, 1)).isTrue();
        assertThat(Handles.nodeOf(stale)).isZero();

        assertThat(Boxes.increment(stale)).isEqualTo(1);

        assertThat(Handles.nodeOf(stale)).isEqualTo(1);
        assertThat(stale.hashCode()).isEqualTo(original.hashCode());
    }

    @Test
    void anyNodeCanMoveAnObjectAndItCanComeBack() {
        Box original = job.newBox(0);
        Box far = job.pass(original, 2);
        for (int node : new int[] {1, 2, 0}) {
            assertThat(ObjectMigration.migrate(far, node)).isTrue();
            assertThat(ObjectLocator.nodeOf(original)).isEqualTo(node);
            Boxes.increment(far);
        }
        assertThat(original.count).isEqualTo(3);
    }

    @Test
    void anObjectStaysWhileAThreadIsInside() {
        Box box = job.newBox(0);
        assertThat(ObjectGuard.enter(box)).isNull();
        assertThat(ObjectMigration.migrate(box, 1)).isFalse();
        ObjectGuard.leave(box);
        assertThat(ObjectMigration.migrate(box, 1)).isTrue();
    }

    @Test
    void anObjectStaysWhileItsLockIsHeld() {
        Box box = job.newBox(0);
        ReentrantLock lock = new ReentrantLock();
        box.content = lock;
        lock.lock();
        try {
            assertThat(ObjectMigration.migrate(box, 1)).isFalse();
        } finally {
            lock.unlock();
        }
        assertThat(ObjectMigration.migrate(box, 1)).isTrue();
    }

    @Test
    void aMoveThatFailsLeavesTheObjectOpenAndWhole() {
        Box box = job.newBox(0);
        box.content = Thread.currentThread();

        assertThatThrownBy(() -> ObjectMigration.migrate(box, 1))
                .isInstanceOf(RemoteError.class)
                .hasMessageContaining("Thread");

        assertThat(box.content).isSameAs(Thread.currentThread());
        assertThat(Boxes.increment(job.pass(box, 1))).isEqualTo(1);
        assertThat(box.count).isEqualTo(1);
    }

    @Test
    void aCallThatWaitsForASlowMoveContactsNoThirdNode() throws Exception {
        Box box = job.newBox(0);
        box.content = new Slow();
        FutureTask<Boolean> move = new FutureTask<>(() -> ObjectMigration.migrate(box, 1));
        new Thread(move).start();
        Slow.ARRIVING.await();
        assertThat(Boxes.increment(box)).isOne();
        assertThat(move.get()).isTrue();
        assertThat(PeerControl.of(job.node(0).peer(2)).route()).isEmpty();
    }

    /** Takes far longer to arrive than a call waits before it looks for a deadlock. */
    private static final class Slow implements Serializable {
        private static final long serialVersionUID = 1;
        static final CountDownLatch ARRIVING = new CountDownLatch(1);

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            ARRIVING.countDown();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
        }
    }

    @Test
    void ofTwoMovesThatWaitForEachOtherOneGivesWay() throws Exception {
        Box first = job.newBox(0);
        Box second = job.newBox(1);
        first.content = new Calling(job.pass(second, 0));
        second.content = new Calling(job.pass(first, 1));
        FutureTask<Boolean> other = new FutureTask<>(() -> moveInTheEnd(second));
        new Thread(other).start();
        assertThat(moveInTheEnd(first)).isTrue();
        assertThat(other.get()).isTrue();
        assertThat(List.of(Boxes.get(first), Boxes.get(second))).containsOnly(1);
    }

    /** A move fails while the other's call is inside its object. */
    private static boolean moveInTheEnd(Box box) {
        boolean moved = false;
        while (!moved && !Thread.currentThread().isInterrupted()) {
            moved = ObjectMigration.migrate(box, 2);
        }
        return moved;
    }

    /** Calls an object from its new home, once both moves are under way. */
    private static final class Calling implements Serializable {
        private static final long serialVersionUID = 1;
        private static final Phaser BOTH = new Phaser(2);

        @SuppressWarnings("serial") // It travels as a reference.
        private final Box other;

        Calling(Box other) {
            this.other = other;
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            if (BOTH.getPhase() == 0) {
                BOTH.arriveAndAwaitAdvance();
            }
            Boxes.increment(other);
        }
    }

    @Test
    void noCallIsLostOrRepeatedWhileTheObjectMoves() throws Exception {
        Box box = job.newBox(0);
        AtomicBoolean moving = new AtomicBoolean(true);
        List<FutureTask<Integer>> callers = new ArrayList<>();
        for (int node = 0; node < 3; node++) {
            Box instance = job.pass(box, node);
            FutureTask<Integer> caller = new FutureTask<>(() -> {
                int calls = 0;
                do {
                    Boxes.increment(instance);
                    calls++;
                } while (moving.get());
                return calls;
            });
            callers.add(caller);
            new Thread(caller).start();
        }
        try {
            for (int moves = 1; moves <= 30; ) {
                moves += ObjectMigration.migrate(box, moves % 3) ? 1 : 0;
            }
        } finally {
            moving.set(false);
        }

        int calls = 0;
        for (FutureTask<Integer> caller : callers) {
            calls += caller.get();
        }
        assertThat(Boxes.get(box)).isEqualTo(calls);
    }
}
