package contract;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import contract.Await.Task;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import org.junit.jupiter.api.Test;

/** Interrupts belong to the logical thread, and harm no connection. */
interface InterruptContract {
    Cluster cluster();

    @Test
    default void flagTravelsBothWays() {
        Thread.currentThread().interrupt();
        assertThat(cluster().<Boolean>get(A, B, () -> cluster().get(B, C, Thread::interrupted)))
                .isTrue();
        assertThat(Thread.interrupted()).isFalse();

        cluster().run(A, B, () -> Thread.currentThread().interrupt());
        cluster().call(A, C, Hook.noise(10_000_000), argument -> argument);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(cluster().<Boolean>get(A, B, Thread::interrupted)).isFalse();
        assertThat(cluster().<Boolean>get(A, C, Thread::interrupted)).isFalse();
    }

    @Test
    default void flagSurvivesACallThatFails() {
        Thread.currentThread().interrupt();
        Object[] uncopyable = {Hook.noise(1_000_000), Thread.currentThread()};
        Throwable refused = catchThrowable(() -> cluster().call(A, B, uncopyable, unused -> null));
        Throwable lost = catchThrowable(() -> cluster().run(A, B, cluster().endpoint(B)::close));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(refused).isInstanceOf(CopyException.class);
        assertThat(lost).isInstanceOf(CallException.class);
    }

    @Test
    default void interruptReachesTheNodeWhereTheThreadIsBlocked() throws Exception {
        CountDownLatch there = new CountDownLatch(1);
        Task<Boolean> caller = Await.start(() -> {
            assertThatThrownBy(() -> cluster()
                            .run(
                                    A,
                                    B,
                                    () -> cluster().run(B, C, () -> {
                                        there.countDown();
                                        new CountDownLatch(1).await();
                                    })))
                    .isInstanceOf(InterruptedException.class);
            return cluster().get(A, B, Thread::interrupted);
        });
        there.await();
        caller.thread().interrupt();
        assertThat(caller.join()).isFalse();
    }

    @Test
    default void interruptThatCrossesAReplyIsSeenExactlyOnce() throws Exception {
        int interrupts = 1000;
        Semaphore seen = new Semaphore(0);
        AtomicBoolean over = new AtomicBoolean();
        Task<Integer> caller = Await.start(() -> {
            int count = 0;
            for (int i = 0; !over.get(); i++) {
                boolean consume = i % 3 == 0;
                boolean there = cluster().get(A, B, () -> {
                    LockSupport.parkNanos(150_000);
                    return consume && Thread.interrupted();
                });
                int now = (there ? 1 : 0) + (Thread.interrupted() ? 1 : 0);
                count += now;
                seen.release(now);
            }
            return count;
        });
        for (int i = 0; i < interrupts; i++) {
            LockSupport.parkNanos(i % 20 * 10_000L);
            caller.thread().interrupt();
            seen.acquire();
        }
        over.set(true);
        assertThat(caller.join()).isEqualTo(interrupts);
    }
}
