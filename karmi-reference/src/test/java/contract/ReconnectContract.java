package contract;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.transport.CallException;
import org.junit.jupiter.api.Test;

/** Links that break or fall silent. */
interface ReconnectContract {
    Cluster cluster();

    private Cluster clusterWith(LinkBreakingTechnology.Plan plan) {
        return new Cluster(new LinkBreakingTechnology(cluster().technology, plan));
    }

    @Test
    default void linksThatBreakBetweenCallsAreReplacedUnseen() {
        LinkBreakingTechnology.Plan plan = new LinkBreakingTechnology.Plan();
        try (Cluster frail = clusterWith(plan)) {
            int thread = frail.get(A, B, () -> System.identityHashCode(Thread.currentThread()));
            for (int size : new int[] {0, 10, 300_000, 1000, 300_000}) {
                plan.breakAll();
                byte[] noise = Hook.noise(size);
                assertThat(frail.call(A, B, noise, argument -> argument)).isEqualTo(noise);
                assertThat(frail.<Integer>get(A, B, () -> System.identityHashCode(Thread.currentThread())))
                        .isEqualTo(thread);
            }
        }
    }

    @Test
    default void methodOutlivesTheLinkThatBroughtItsRequest() {
        LinkBreakingTechnology.Plan plan = new LinkBreakingTechnology.Plan();
        AtomicInteger runs = new AtomicInteger();
        try (Cluster frail = clusterWith(plan)) {
            assertThat(frail.<Integer>get(
                            A,
                            B,
                            () -> frail.get(B, C, () -> {
                                plan.breakAll();
                                return frail.get(C, A, runs::incrementAndGet);
                            })))
                    .isOne();
            assertThat(runs).hasValue(1);
        }
    }

    @Test
    default void smallCallsRunExactlyOnceWhereverALinkBreaks() {
        LinkBreakingTechnology.Plan plan = new LinkBreakingTechnology.Plan();
        Random random = new Random(6);
        AtomicInteger runs = new AtomicInteger();
        try (Cluster frail = clusterWith(plan)) {
            for (int calls = 1, armed = -1; plan.breaks.get() < 40; calls++) {
                if (armed < plan.breaks.get()) {
                    armed = plan.breaks.get();
                    plan.breakAfter(random.nextInt(600), random.nextInt(300));
                }
                Object answer = frail.call(A, B, calls, number -> {
                    frail.run(B, A, runs::incrementAndGet);
                    return number;
                });
                assertThat(answer).isEqualTo(calls);
                assertThat(runs).hasValue(calls);
            }
        }
    }

    @Test
    default void largeMessageThatIsPartlyLostFailsItsCallAloneAndSaysWhetherItRan() {
        LinkBreakingTechnology.Plan plan = new LinkBreakingTechnology.Plan();
        AtomicInteger runs = new AtomicInteger();
        byte[] large = Hook.noise(1_000_000);
        try (Cluster frail = clusterWith(plan)) {
            frail.run(A, B, () -> {});
            plan.breakAfter(500_000, 1_000_000);
            CallException request = catchThrowableOfType(
                    CallException.class, () -> frail.call(A, B, large, unused -> runs.incrementAndGet()));
            assertThat(request.mayHaveRun()).as(request.toString()).isFalse();
            assertThat(request).hasMessageContaining("has not run");
            assertThat(frail.<Integer>get(A, B, runs::get)).isZero();

            plan.breakAfter(500_000, 100_000);
            CallException reply = catchThrowableOfType(
                    CallException.class,
                    () -> frail.get(A, B, () -> {
                        runs.incrementAndGet();
                        return large;
                    }));
            assertThat(reply.mayHaveRun()).isTrue();
            assertThat(frail.<Integer>get(A, B, runs::get)).isOne();
        }
    }

    @Test
    default void silentPeerFailsItsCallsAndASlowOneDoesNot() throws Exception {
        LinkBreakingTechnology.Plan plan = new LinkBreakingTechnology.Plan();
        Duration timeout = Duration.ofMillis(600);
        try (Cluster frail = clusterWith(plan);
                Endpoint host = frail.builder()
                        .name(frail.name(B) + " again")
                        .peerTimeout(timeout)
                        .build();
                Endpoint client = frail.builder().peerTimeout(timeout).build()) {
            RemoteReference server = client.peer("B", host.addresses()).reference(0);
            assertThat(Cluster.call(server, Cluster.RUN, 7, number -> {
                        Thread.sleep(2 * timeout.toMillis());
                        return number;
                    }))
                    .isEqualTo(7);
            CallException failure = catchThrowableOfType(
                    CallException.class, () -> Cluster.call(server, Cluster.RUN, null, unused -> plan.silent = true));
            assertThat(failure).hasMessageContaining("silent for 600 ms");
            assertThat(failure.mayHaveRun()).isTrue();
            Await.until(
                    "the server has given up too",
                    () -> frail.threads("karmi-serve").isEmpty());
            plan.silent = false;
            assertThat(Cluster.call(server, Cluster.RUN, 8, number -> number)).isEqualTo(8);
        }
    }
}
