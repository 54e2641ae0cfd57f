package contract;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Calls that are made while another call's message is being written or read. */
interface HookContract {
    Cluster cluster();

    /** Each hook calls the other end, directly and through a third node, and is called back with a large message. */
    private Object[] graph(int writer, int reader, int padding, AtomicInteger calls) {
        Hook hook = new Hook(() -> callOut(writer, reader, calls), () -> callOut(reader, writer, calls));
        Hook later = new Hook(() -> callOut(writer, reader, calls), () -> callOut(reader, writer, calls));
        return new Object[] {Hook.noise(padding), hook, Hook.noise(padding + 1), later, Hook.noise(padding + 2)};
    }

    private void callOut(int from, int to, AtomicInteger calls) {
        Cluster.Method count = unused -> calls.incrementAndGet();
        cluster().run(from, to, () -> cluster().call(to, from, Hook.noise(300_000), count));
        cluster().run(from, C, () -> cluster().run(C, to, () -> cluster().call(to, C, null, count)));
    }

    @Test
    default void hooksAtBothEndsMayCall() {
        for (int padding : new int[] {0, 5_000, 20_000, 300_000, 6_000_000, 0}) {
            AtomicInteger calls = new AtomicInteger();
            Object[] back = (Object[]) cluster().call(A, B, graph(A, B, padding, calls), argument -> {
                assertIntact((Object[]) argument, padding);
                return graph(B, A, padding, calls);
            });
            assertIntact(back, padding);
            assertThat(calls).hasValue(16);
        }
    }

    private static void assertIntact(Object[] graph, int padding) {
        for (int i = 0; i < 3; i++) {
            assertThat(Arrays.mismatch((byte[]) graph[2 * i], Hook.noise(padding + i)))
                    .isEqualTo(-1);
        }
    }

    @Test
    default void hookThatCallsBackRunsOnTheSendersThread() {
        Thread sender = Thread.currentThread();
        AtomicReference<Thread> ranOn = new AtomicReference<>();
        Hook hook = new Hook(() -> {}, () -> cluster().run(B, A, () -> ranOn.set(Thread.currentThread())));
        cluster().call(A, B, new Object[] {hook, Hook.noise(30_000_000)}, unused -> null);
        assertThat(ranOn).hasValue(sender);
    }

    @Test
    default void hookMayCallInAMessageThatIsThenAborted() {
        AtomicInteger calls = new AtomicInteger();
        Object[] request = {graph(A, B, 1_000_000, calls), Thread.currentThread()};
        assertThatThrownBy(() -> cluster().call(A, B, request, unused -> null))
                .hasMessageContaining("java.lang.Thread");
        Object[] reply = {graph(B, A, 1_000_000, calls), Thread.currentThread()};
        assertThatThrownBy(() -> cluster().call(A, B, null, unused -> reply)).hasMessageContaining("java.lang.Thread");
        calls.set(0);
        callOut(A, B, calls);
        assertThat(calls).hasValue(2);
    }
}
