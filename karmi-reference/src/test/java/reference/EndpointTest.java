package reference;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contract.Await;
import contract.Await.Task;
import contract.Cluster;
import contract.TechnologyContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.Dispatcher;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.Skeleton;
import karmi.reference.spi.ClusterMembership;
import karmi.reference.spi.PeerControl;
import karmi.transport.Link;
import karmi.transport.Operation;
import karmi.transport.Technology;
import org.junit.jupiter.api.Test;

/** The contract over an outsider's technology, and what only a technology that counts its links can show. */
class EndpointTest extends TechnologyContract {
    private final PipeTechnology pipes = new PipeTechnology();

    @Override
    protected Technology technology() {
        return pipes;
    }

    @Test
    void callsFailuresRecursionAndLaterThreadsShareOneConnection() throws Exception {
        for (int i = 0; i < 20; i++) {
            Await.start(() -> {
                        bounce(A, B, 50);
                        Object[] uncopyable = {new long[100_000], Thread.currentThread()};
                        assertThatThrownBy(() -> cluster().call(A, B, uncopyable, unused -> null))
                                .hasMessageContaining("Thread");
                        assertThatThrownBy(() -> cluster().call(A, B, null, unused -> uncopyable))
                                .hasMessageContaining("Thread");
                        return null;
                    })
                    .join();
            if (i == 0) {
                assertThat(pipes.connects)
                        .as("a control link and a connection each way")
                        .hasValue(4);
            }
        }
        // B may hear of a caller's end only after the next one has called back.
        assertThat(pipes.connects.get()).isLessThan(12);
    }

    private void bounce(int from, int to, int left) {
        if (left > 0) {
            cluster().run(from, to, () -> bounce(to, from, left - 1));
        }
    }

    @Test
    void surplusConnectionsAreClosedWhileTheirThreadsLiveOn() throws Exception {
        CyclicBarrier together = new CyclicBarrier(100);
        CountDownLatch returned = new CountDownLatch(100);
        CountDownLatch again = new CountDownLatch(1);
        ThreadLocal<Integer> mark = new ThreadLocal<>();
        List<Task<Integer>> callers = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            int number = i;
            callers.add(Await.start(() -> {
                cluster().run(A, B, () -> {
                    mark.set(number);
                    together.await();
                });
                returned.countDown();
                again.await();
                return cluster().get(A, B, mark::get);
            }));
        }
        returned.await();
        Await.until("32 connections and a control link are left", () -> pipes.openLinks.get() == 2 * 33);
        again.countDown();
        for (int i = 0; i < 100; i++) {
            assertThat(callers.get(i).join()).isEqualTo(i);
        }
    }

    @Test
    void threadsOfAPeerThatHasGoneAreGivenUpOnEveryNode() throws InterruptedException {
        cluster().run(A, B, () -> cluster().run(B, C, () -> {}));
        assertThat(cluster().threads("karmi-serve")).hasSize(2);
        cluster().endpoint(A).close();
        Await.until(
                "no serving thread is left",
                () -> cluster().threads("karmi-serve").isEmpty());
    }

    @Test
    void threadOutlivesANodeThatItCameThrough() throws InterruptedException {
        ThreadLocal<String> mark = new ThreadLocal<>();
        cluster().run(A, C, () -> cluster().run(C, B, () -> mark.set("kept")));
        assertThat(cluster().<String>get(A, B, mark::get)).isEqualTo("kept");
        cluster().endpoint(C).close();
        Await.until(
                "B has only A's session",
                () -> cluster().threads("karmi-control").size() == 1);
        assertThat(cluster().<String>get(A, B, mark::get)).isEqualTo("kept");
    }

    @Test
    void callLeavesTheThreadsPermitAlone() {
        LockSupport.unpark(Thread.currentThread());
        Thread caller = Thread.currentThread();
        cluster().run(A, B, () -> Await.until("the caller sleeps", () -> caller.getState() == Thread.State.WAITING));
        long start = System.nanoTime();
        LockSupport.parkNanos(Duration.ofSeconds(30).toNanos());
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(30));
    }

    @Test
    void silentLinksAreClosedInTimeAndKeepNobodyOut() throws Exception {
        try (Endpoint impatient = cluster()
                        .builder()
                        .connectTimeout(Duration.ofMillis(50))
                        .build();
                Link silent = pipes.connect(impatient.addresses().get(0), Duration.ZERO)) {
            Await.until("the server has closed " + silent, () -> pipes.openLinks.get() == 1);
        }
        for (int i = 0; i < 300; i++) {
            pipes.connect(cluster().endpoint(B).addresses().get(0), Duration.ZERO);
        }
        assertThat(pipes.openLinks).hasValue(300 + 256);
        assertThat(cluster().<Integer>get(A, B, () -> 1)).isEqualTo(1);
    }

    @Test
    void translatorReplacesOnlyTheMachinerysFailures() {
        try (Endpoint server = cluster()
                .builder()
                .translator(failure -> new ArithmeticException(failure.getMessage()))
                .build()) {
            Peer peer = cluster().endpoint(A).peer("server", server.addresses());
            assertThatThrownBy(() -> Cluster.call(peer.reference(9), Cluster.RUN, null, unused -> null))
                    .isInstanceOf(ArithmeticException.class);
            Object[] uncopyable = {new long[100_000], Thread.currentThread()};
            assertThatThrownBy(() -> Cluster.call(peer.reference(0), Cluster.RUN, null, unused -> uncopyable))
                    .isInstanceOf(ArithmeticException.class);
            assertThatThrownBy(() -> Cluster.call(peer.reference(0), Cluster.RUN, "", text -> (Integer) text + 1))
                    .isInstanceOf(ClassCastException.class);
        }
    }

    @Test
    void skeletonThatForgetsItsReplyFailsTheCall() {
        cluster().skeletons.put("lazy", (target, call) -> {});
        assertThatThrownBy(
                        () -> Cluster.call(cluster().peer(A, B).reference(0), new Operation("lazy"), 1, unused -> null))
                .hasMessageContaining("lazy did not finish its reply");
    }

    @Test
    void peerIsReachedByTheFirstAddressThatWorks() {
        String working = cluster().endpoint(B).addresses().get(0);
        Peer peer = cluster().endpoint(A).peer("far:1", "pipe:0", working);
        assertThat(Cluster.call(peer.reference(0), Cluster.RUN, 1, argument -> argument))
                .isEqualTo(1);
        assertThat(cluster().peer(A, B)).isSameAs(peer);
        assertThat(cluster().peer(A, A)).isSameAs(cluster().endpoint(A).self());

        Peer nowhere = cluster().endpoint(C).peer("far:1", "pipe:0");
        assertThatThrownBy(() -> nowhere.reference(0).getContext(Cluster.RUN))
                .hasMessage("Cannot reach far:1 for run: far:1: no technology here has that scheme;"
                        + " pipe:0: nobody listens. The call has not run.");
    }

    @Test
    void onlyTheBuilderOptionMakesAnEndpointAClusterMember() {
        Membership membership = new Membership();
        try (Endpoint plain = cluster().builder().dispatcher(membership).build();
                Endpoint member = cluster().builder().cluster(membership).build()) {
            assertThat(PeerControl.of(plain.self()).number()).isEqualTo(-1);
            assertThatThrownBy(plain::cluster).hasMessageContaining("call cluster(...) on its builder");
            assertThat(PeerControl.of(member.self()).number()).isEqualTo(Membership.SELF);
            assertThat(member.cluster().originOfThread()).isEqualTo(Membership.SELF);
        }
    }

    @Test
    void callsToAnExpelledMemberFailWithTheReason() {
        try (Endpoint member = cluster().builder().cluster(new Membership()).build()) {
            Peer other = member.peer("other", cluster().endpoint(B).addresses());
            member.cluster().expel(other, "it was killed");
            assertThatThrownBy(() -> other.reference(0).getContext(Cluster.RUN))
                    .hasMessage("Cannot reach other for run: it was killed. The call has not run.");
        }
    }

    private static final class Membership implements ClusterMembership, Dispatcher {
        static final int SELF = 7;

        @Override
        public int self() {
            return SELF;
        }

        @Override
        public int numberOf(Peer peer) {
            return peer.isSelf() ? SELF : 0;
        }

        @Override
        public void suspect(int member, String why) {}

        @Override
        public boolean releaseForDead() {
            return false;
        }

        @Override
        public void endOrphanedThread() {}

        @Override
        public Skeleton find(String operationName) {
            return null;
        }
    }

    @Test
    void builderRefusesAMissingOrShortSecretAndNoTechnology() {
        assertThatThrownBy(() -> Endpoint.builder().build()).hasMessageContaining("needs a secret");
        assertThatThrownBy(() -> Endpoint.builder().secret(new byte[15])).hasMessageContaining("at least 16 bytes");
        assertThatThrownBy(() -> Endpoint.builder().secret(Cluster.SECRET).build())
                .hasMessageContaining("karmi-transport-tcp");
    }
}
