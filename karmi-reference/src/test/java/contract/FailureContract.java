package contract;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.CallException.Reason;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.junit.jupiter.api.Test;

/** Calls that fail. */
interface FailureContract {
    Cluster cluster();

    private void assertStillUsable() {
        assertThat(cluster().call(A, B, new ArrayList<>(List.of("still", 1)), argument -> argument))
                .isEqualTo(List.of("still", 1));
    }

    private static Object[] after(int bytes, Object last) {
        return new Object[] {Hook.noise(bytes), last};
    }

    @Test
    default void exceptionArrivesWithOneStackTraceAcrossNodes() {
        Throwable thrown = catchThrowable(() -> cluster().run(A, B, this::throwFromC));
        assertThat(thrown).isExactlyInstanceOf(IOException.class).hasMessage("disk");
        for (Throwable link : List.of(thrown, thrown.getCause())) {
            List<String> frames =
                    Arrays.stream(link.getStackTrace()).map(String::valueOf).toList();
            assertThat(frames).noneMatch(frame -> frame.startsWith("karmi.reference.internal"));
            assertThat(String.join("\n", frames))
                    .containsSubsequence(".fail(", ".throwFromC(", ".exceptionArrivesWithOneStackTraceAcrossNodes(");
        }
        assertStillUsable();
    }

    private void throwFromC() {
        cluster().run(B, C, FailureContract::fail);
    }

    private static void fail() throws IOException {
        throw new IOException("disk", new IllegalStateException("cause"));
    }

    @Test
    default void uncopyableArgumentFailsBeforeTheMethodRuns() {
        AtomicInteger runs = new AtomicInteger();
        for (int bytes : new int[] {0, 5_000_000, 0}) {
            assertThatThrownBy(() -> cluster()
                            .call(A, B, after(bytes, Thread.currentThread()), unused -> runs.incrementAndGet()))
                    .isInstanceOf(CopyException.class)
                    .hasMessageContaining("java.lang.Thread");
            assertStillUsable();
        }
        assertThat(runs).hasValue(0);
    }

    @Test
    default void uncopyableResultFailsThatCallAlone() {
        for (int bytes : new int[] {0, 5_000_000, 0}) {
            assertThatThrownBy(() -> cluster().call(A, B, null, unused -> after(bytes, new Thread(() -> {}))))
                    .isInstanceOf(CopyException.class)
                    .hasMessageContaining("java.lang.Thread");
            assertStillUsable();
        }
    }

    @Test
    default void valueThatCannotBeReadFailsThatCallAlone() {
        Hook unreadable = new Hook(() -> {}, () -> {
            throw new ClassNotFoundException("Absent");
        });
        Object[] large = {unreadable, Hook.noise(5_000_000)};
        assertThatThrownBy(() -> cluster().call(A, B, large, unused -> null)).hasStackTraceContaining("Absent");
        assertStillUsable();
        assertThatThrownBy(() -> cluster().call(A, B, null, unused -> large)).hasStackTraceContaining("Absent");
        assertStillUsable();
    }

    @Test
    default void unknownOperationIsNamedAndAskedForAgain() {
        Operation later = new Operation("later");
        RemoteReference reference = cluster().peer(A, B).reference(0);
        CallException unknown = catchThrowableOfType(
                CallException.class, () -> Cluster.call(reference, later, Hook.noise(3_000_000), unused -> null));
        assertThat(unknown.reason()).isEqualTo(Reason.NO_SUCH_OPERATION);
        assertThat(unknown).hasMessageContaining("later");
        cluster().skeletons.put("later", cluster().skeletons.get("run"));
        assertThat(Cluster.call(reference, later, 1, argument -> argument)).isEqualTo(1);
    }

    @Test
    default void callCanBeAbandonedAtEveryStep() {
        AtomicInteger runs = new AtomicInteger();
        cluster().skeletons.put("count", (target, call) -> {
            call.closeReceiveCall();
            runs.incrementAndGet();
            call.openSendResult();
            call.writeObject(Hook.noise(1_000_000));
            call.closeSendResult();
        });
        for (int steps = 0; steps <= 5; steps++) {
            runs.set(0);
            InvocationContext call = cluster().peer(A, B).reference(0).getContext(new Operation("count"));
            List<Runnable> all = List.of(
                    call::openSendCall,
                    () -> call.writeObject(Hook.noise(1_000_000)),
                    call::closeSendCall,
                    call::openReceiveResult,
                    call::readObject);
            all.subList(0, steps).forEach(Runnable::run);
            call.abandon();
            assertThat(runs).hasValue(steps < 3 ? 0 : 1);
            assertStillUsable();
        }
    }

    @Test
    default void endlessRecursionBetweenNodesEndsInStackOverflowError() {
        assertThatThrownBy(() -> bounceForEver(A, B)).isInstanceOf(StackOverflowError.class);
        assertStillUsable();
    }

    private void bounceForEver(int from, int to) {
        cluster().run(from, to, () -> bounceForEver(to, from));
    }

    @Test
    default void stackOverflowInTheMiddleOfACallHarmsNoLaterOne() {
        assertStillUsable();
        assertThatThrownBy(() -> callAtEveryDepth(0)).isInstanceOf(StackOverflowError.class);
        assertStillUsable();
        assertThat(cluster().<Integer>get(A, B, () -> cluster().get(B, A, () -> 7)))
                .isEqualTo(7);
    }

    @SuppressWarnings("InfiniteRecursion") // That is the test.
    private void callAtEveryDepth(int depth) {
        assertThat(cluster().call(A, B, depth, argument -> argument)).isEqualTo(depth);
        callAtEveryDepth(depth + 1);
    }

    @Test
    default void peerThatGoesAwayFailsItsCallsOnce() {
        AtomicInteger runs = new AtomicInteger();
        CallException lost = catchThrowableOfType(
                CallException.class,
                () -> cluster().run(A, B, () -> {
                    runs.incrementAndGet();
                    cluster().endpoint(B).close();
                }));
        assertThat(lost.reason()).isEqualTo(Reason.CONNECTION_LOST);
        assertThat(lost.mayHaveRun()).isTrue();
        assertThat(lost).hasMessageContaining(cluster().name(B)).hasMessageContaining("during run");

        CallException refused =
                catchThrowableOfType(CallException.class, () -> cluster().run(A, B, runs::incrementAndGet));
        assertThat(refused.reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(refused.mayHaveRun()).isFalse();
        assertThat(runs).hasValue(1);
        assertThat(cluster().<Integer>get(A, C, () -> 3)).isEqualTo(3);
    }

    @Test
    default void closedEndpointMakesNoCall() {
        assertStillUsable();
        cluster().endpoint(A).close();
        assertThat(catchThrowableOfType(CallException.class, this::assertStillUsable)
                        .reason())
                .isEqualTo(Reason.CLOSED);
    }

    @Test
    default void wrongSecretIsRefused() {
        AtomicInteger runs = new AtomicInteger();
        try (Endpoint stranger = cluster().builder().secret(new byte[16]).build()) {
            RemoteReference reference =
                    stranger.peer("B", cluster().endpoint(B).addresses()).reference(0);
            assertThatThrownBy(() -> Cluster.call(reference, Cluster.RUN, null, unused -> runs.incrementAndGet()))
                    .isInstanceOf(CallException.class)
                    .hasMessageContaining("different secret");
        }
        assertThat(runs).hasValue(0);
        assertStillUsable();
    }
}
