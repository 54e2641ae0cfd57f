package karmi.reference.spi.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import contract.Await;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import karmi.reference.internal.cache.CacheBackoff;
import org.junit.jupiter.api.Test;

/** The home and one reader in one thread, with a hook at each point where another could come between. */
class LeaseBasedCacheProtocolTest {
    private static final long LONG = TimeUnit.HOURS.toNanos(1);

    private static final class Cell implements CachedOriginal, CopyHolder {
        final CacheProtocol.Provider provider;
        final CacheProtocol.Replica replica;
        int value = 1;
        Object copy;
        boolean barred;
        boolean frozen;
        boolean near;
        int questions;
        int snapshots;
        Runnable whileCopying = () -> {};
        Runnable beforeAnswer = () -> {};
        Runnable whileInvalidating = () -> {};

        Cell(long leaseNanos) {
            this(leaseNanos, new LeaseBasedCacheProtocol(new CacheSettings(leaseNanos, 1 << 20), round -> {}));
        }

        Cell(long leaseNanos, CacheProtocol reader) {
            provider = new LeaseBasedCacheProtocol(new CacheSettings(leaseNanos, 0), this::deliver).provide(1, this);
            replica = reader.replicate(this);
        }

        void deliver(InvalidationRound round) {
            whileInvalidating.run();
            if (!frozen) {
                replica.invalidate();
                round.confirm(7);
            }
        }

        void write() {
            provider.beforeWrite();
            assertThat(barred).isFalse();
            value++;
        }

        /** Returns whether the copy served it. */
        boolean read() {
            boolean served = replica.read() || (replica.refresh() && replica.read());
            assertThat(served ? copy : value).isEqualTo(value);
            return served;
        }

        @Override
        public long bar() {
            barred = true;
            return value;
        }

        @Override
        public void unbar() {
            barred = false;
        }

        @Override
        public StateSnapshots.Snapshot snapshot(long mostBytes) {
            snapshots++;
            StateSnapshots.Snapshot snapshot = new StateSnapshots.Snapshot(value, 872);
            whileCopying.run();
            return snapshot;
        }

        @Override
        public CopyOffer ask(long stamp, long mostBytes) {
            questions++;
            CopyOffer offer = provider.offer(7, stamp, mostBytes);
            beforeAnswer.run();
            return offer;
        }

        @Override
        public boolean isNear() {
            return near;
        }

        @Override
        public boolean replace(Object state) {
            copy = state;
            return true;
        }
    }

    @Test
    void copyThatAWriteOvertakesIsNotRead() {
        Cell early = new Cell(LONG);
        early.whileCopying = early::write;
        Cell late = new Cell(LONG);
        late.beforeAnswer = late::write;
        assertThat(List.of(early.read(), late.read())).containsOnly(false);
        assertThat(List.of(early.value, late.value)).containsOnly(2);
    }

    @Test
    void frozenReaderIsWaitedOutAndThenReadsNothingOld() {
        Cell cell = new Cell(TimeUnit.MILLISECONDS.toNanos(50));
        while (!cell.read()) {
            Thread.onSpinWait();
        }
        cell.frozen = true;
        Thread.currentThread().interrupt();
        cell.write();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(cell.copy).isEqualTo(1);
        assertThat(cell.replica.read()).isFalse();
    }

    @Test
    void expiredCopyIsRenewedWithoutItsState() throws Exception {
        Cell cell = new Cell(TimeUnit.MILLISECONDS.toNanos(20));
        cell.read();
        Await.until("the lease has ended", () -> !cell.replica.read());
        assertThat(cell.replica.refresh()).isTrue();
        assertThat(List.of(cell.questions, cell.snapshots)).containsExactly(2, 1);
    }

    @Test
    void abandonedInvalidationIsRepeated() {
        Cell cell = new Cell(LONG);
        cell.read();
        cell.whileInvalidating = () -> {
            throw new IllegalStateException();
        };
        assertThatIllegalStateException().isThrownBy(cell::write);
        assertThat(cell.barred).isTrue();
        cell.whileInvalidating =
                () -> assertThat(cell.provider.offer(8, 0, 1000)).isEqualTo(CopyOffer.BUSY);
        cell.write();
        assertThat(cell.replica.read()).isFalse();
    }

    @Test
    void cachingStopsWhileItDoesNotPayAndThenResumes() {
        Cell cell = new Cell(LONG);
        for (int i = 0; i < 100_000; i++) {
            cell.read();
            cell.write();
        }
        assertThat(cell.questions).isBetween(20, 40);
        assertThat(Stream.generate(cell::read).limit(5000).filter(near -> near).count())
                .isGreaterThan(900);

        cell.questions = 0;
        for (int i = 0; i < 100; i++) {
            cell.write();
            assertThat(Stream.generate(cell::read)
                            .limit(CacheBackoff.LEAST_READS)
                            .toList())
                    .containsOnly(true);
        }
        assertThat(cell.questions).isEqualTo(100);
    }

    @Test
    void overSharedMemoryACopyNeedsMoreReads() {
        Cell cell = new Cell(LONG);
        cell.near = true;
        for (int i = 0; i < 100_000; i++) {
            cell.read();
            if (i % 100 == 0) {
                cell.write();
            }
        }
        assertThat(cell.questions).isLessThan(20);
    }

    @Test
    void evictionKeepsTheBoundAndTheCopyInUse() {
        LeaseBasedCacheProtocol reader = new LeaseBasedCacheProtocol(new CacheSettings(LONG, 5000), round -> {});
        List<Cell> cells =
                Stream.generate(() -> new Cell(LONG, reader)).limit(50).toList();
        Cell hot = new Cell(LONG, reader);
        for (Cell cell : cells) {
            cell.replica.refresh();
            hot.read();
            assertThat(cells.stream().filter(each -> each.copy != null).count()).isBetween(1L, 4L);
        }
        assertThat(hot.questions).isEqualTo(1);
        reader.dropCopies();
        assertThat(cells).allMatch(cell -> cell.copy == null);
        assertThat(hot.replica.read()).isFalse();
    }
}
