package reference;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import contract.Await;
import contract.Cluster;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.transport.CallException;
import karmi.transport.Listener;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    @Test
    void methodThatNeverEndsIsInterruptedAndHoldsUpNoLaterCall() throws Exception {
        Semaphore end = new Semaphore(0);
        AtomicBoolean interrupted = new AtomicBoolean();
        try (Cluster cluster = new Cluster(new PipeTechnology())) {
            // This leaves an idle connection for callbacks bound to the thread, which a later callback takes over.
            cluster.run(A, B, () -> cluster.run(B, A, () -> {}));
            CallException failure = catchThrowableOfType(
                    CallException.class,
                    () -> cluster.endpoint(A)
                            .control()
                            .within(
                                    Duration.ofMillis(500),
                                    () -> cluster.get(A, B, () -> {
                                        end.acquireUninterruptibly();
                                        interrupted.set(Thread.interrupted());
                                        return null;
                                    })));
            assertThat(failure.reason()).isEqualTo(CallException.Reason.TIMED_OUT);
            assertThat(failure).hasMessageContainingAll("500 ms", "may have run");
            assertThat(Thread.interrupted()).isFalse();
            assertThat(cluster.<Integer>get(A, B, () -> cluster.get(B, A, () -> 7)))
                    .isEqualTo(7);
            end.release();
            Await.until("the method has seen its interrupt", interrupted::get);
        }
    }

    @Test
    void deadlineCoversAServerThatNeverAnswersTheHandshake() throws Exception {
        try (Cluster cluster = new Cluster(new PipeTechnology());
                Listener mute = cluster.technology.listen(link -> {});
                Endpoint client = cluster.builder()
                        .connectTimeout(Duration.ofHours(1))
                        .callTimeout(Duration.ofMillis(100))
                        .build()) {
            RemoteReference server = client.peer(mute.address()).reference(0);
            CallException failure = catchThrowableOfType(CallException.class, () -> server.getContext(Cluster.RUN));
            assertThat(failure.reason()).isEqualTo(CallException.Reason.TIMED_OUT);
            assertThat(failure.mayHaveRun()).isFalse();
        }
    }
}
