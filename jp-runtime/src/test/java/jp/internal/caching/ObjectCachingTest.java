package jp.internal.caching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.migration.ObjectMigration;
import jp.internal.node.Box;
import jp.internal.node.Boxes;
import jp.internal.node.InJvmJob;
import jp.internal.objects.Handles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ObjectCachingTest {
    /** Far more than a reader waits before it asks for a copy. */
    private static final int MANY_READS = 300;

    private final InJvmJob job = new InJvmJob(3);

    @AfterEach
    void closeJob() {
        job.close();
    }

    private Box cachedBox() {
        Box box = job.newBox(0);
        box.count = 5;
        ObjectCaching.set(box, true);
        return box;
    }

    /** Reads until a copy serves a read, and gives what that has. */
    private static int readCopy(Box standIn) {
        assertThat(Handles.homeOf(standIn)).isNotNull();
        while (!Thread.currentThread().isInterrupted()) {
            Integer count = Boxes.getWithoutCall(standIn);
            if (count != null) {
                return count;
            }
            Boxes.get(standIn);
        }
        throw new AssertionError("No copy came before the time-out");
    }

    private static void assertNeverCopied(Box standIn) {
        for (int i = 0; i < MANY_READS; i++) {
            assertThat(Boxes.getWithoutCall(standIn)).isNull();
            Boxes.get(standIn);
        }
    }

    @Test
    void onlyAnObjectThatIsSwitchedOnIsCopied() {
        assertThat(readCopy(job.pass(cachedBox(), 1))).isEqualTo(5);
        assertNeverCopied(job.pass(job.newBox(0), 1));
    }

    @Test
    void noReaderSeesItsOldCopyOnceAWriteHasReturned() {
        Box box = cachedBox();
        List<Box> readers = List.of(job.pass(box, 1), job.pass(box, 2));
        for (Box writer : List.of(box, readers.get(0), readers.get(1))) {
            readers.forEach(ObjectCachingTest::readCopy);
            int written = Boxes.increment(writer);
            assertThat(readers)
                    .allSatisfy(reader -> assertThat(Boxes.get(reader)).isEqualTo(written));
        }
    }

    @Test
    void switchingOffEndsTheCopies() {
        Box box = cachedBox();
        Box reader = job.pass(box, 1);
        readCopy(reader);
        ObjectCaching.set(box, false);
        assertNeverCopied(reader);
    }

    @Test
    void anObjectWhoseLockIsHeldIsNotCopied() {
        Box box = cachedBox();
        ReentrantLock lock = new ReentrantLock();
        box.content = lock;
        lock.lock();
        try {
            assertNeverCopied(job.pass(box, 1));
        } finally {
            lock.unlock();
        }
    }

    @Test
    void anObjectCanMoveOntoItsCopyAndStaysCached() {
        Box box = cachedBox();
        Box first = job.pass(box, 1);
        Box second = job.pass(box, 2);
        readCopy(first);
        readCopy(second);

        assertThat(ObjectMigration.migrate(box, 1)).isTrue();
        assertThat(Boxes.increment(first)).isEqualTo(6);

        assertThat(Boxes.get(second)).isEqualTo(6);
        assertThat(readCopy(second)).isEqualTo(6);
        assertThat(readCopy(box)).isEqualTo(6);
    }
}
