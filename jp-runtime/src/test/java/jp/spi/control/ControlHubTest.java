package jp.spi.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jp.internal.cluster.NodeTree;
import jp.spi.control.ControlMessage.Kind;
import karmi.transport.tcp.spi.Encryption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Threads stand in for 23 nodes, which send back what they get. Node 1 relays for 5 to 8, and node 5 for 21 and 22. */
@Timeout(60)
class ControlHubTest implements ControlHub.Listener {
    private static final int CLIENTS = 23;
    private static final List<Integer> BELOW_FIRST = List.of(5, 6, 7, 8, 21, 22);

    private final JobTicket ticket = JobTicket.random(Encryption.NONE);
    private final List<ControlLink> firstLinks = new ArrayList<>();
    private final List<ControlUplink> uplinks = new ArrayList<>();
    private final Map<Integer, ControlHub.Channel> channels = new ConcurrentHashMap<>();
    private final Map<Integer, List<Long>> answers = new ConcurrentHashMap<>();
    private final Set<Integer> left = ConcurrentHashMap.newKeySet();
    private final Set<Integer> silent = ConcurrentHashMap.newKeySet();
    private final Set<Integer> cutOff = ConcurrentHashMap.newKeySet();
    private final CountDownLatch thaw = new CountDownLatch(1);
    private ControlHub hub;
    private long sent;

    /** Messages flow while the clients move. */
    private void start(long timeoutMillis) throws Exception {
        hub = new ControlHub(CLIENTS, new FaultPolicy(timeoutMillis, true), this);
        hub.useRelays(ticket, ListenAddresses.LOOPBACK, (guest, link) -> link.close());
        try (ControlAcceptor gate = new ControlAcceptor(ticket, ListenAddresses.LOOPBACK, hub::serve)) {
            for (int client = 0; client < CLIENTS; client++) {
                firstLinks.add(ticket.enter(gate.addresses(), client));
                uplinks.add(new ControlUplink(ticket, client, firstLinks.get(client)));
            }
        }
        await(() -> channels.size() == CLIENTS);
        IntStream.range(0, CLIENTS).forEach(client -> new Thread(() -> answer(client)).start());
        while (!IntStream.range(5, CLIENTS)
                .allMatch(client -> channels.get(client).isRelayedBy(NodeTree.parentOf(client)))) {
            sendToAll(1);
            Thread.sleep(2);
        }
    }

    private void answer(int client) {
        ControlUplink uplink = uplinks.get(client);
        try (uplink) {
            while (true) {
                ControlMessage message = uplink.receive();
                if (message.kind() == Kind.STOP) {
                    thaw.await();
                } else {
                    uplink.send(message);
                }
            }
        } catch (IOException | InterruptedException e) {
            cutOff.add(client);
        }
    }

    @AfterEach
    void close() {
        thaw.countDown();
        uplinks.forEach(ControlUplink::close);
        hub.close();
    }

    private void sendToAll(int count) {
        for (int i = 0; i < count; i++) {
            ControlMessage message = ControlMessage.of(Kind.PROBE, sent++);
            channels.values().forEach(channel -> channel.send(message));
        }
    }

    private void assertAllAnswerOnceInOrderExcept(Integer... lost) throws InterruptedException {
        for (int client = 0; client < CLIENTS; client++) {
            List<Long> own = answers.get(client);
            if (!List.of(lost).contains(client)) {
                await(() -> own.size() >= sent);
                assertThat(own).isEqualTo(LongStream.range(0, sent).boxed().toList());
            }
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }

    @Test
    void noMessageIsLostWithARelayAndOnlyThatHasLeft() throws Exception {
        start(3_600_000);
        sendToAll(50);
        uplinks.get(1).close();
        sendToAll(50);
        assertAllAnswerOnceInOrderExcept(1);
        assertThat(left).containsExactly(1);
        assertThat(BELOW_FIRST).noneMatch(client -> channels.get(client).isRelayedBy(NodeTree.parentOf(client)));
        assertThat(channels.get(9).isRelayedBy(2)).isTrue();
    }

    @Test
    void eachEndNoticesTheOthersClosingThroughRelays() throws Exception {
        start(3_600_000);
        uplinks.get(22).close();
        channels.get(21).close();
        await(() -> left.size() == 2 && cutOff.size() == 2);
        assertThat(left).containsExactlyInAnyOrder(21, 22).isEqualTo(cutOff);

        hub.close();
        IntStream.range(0, 5).forEach(client -> channels.get(client).close());
        await(() -> cutOff.size() == CLIENTS);
    }

    @Test
    @Tag("slow")
    void aFrozenClientIsReportedButNotThoseBelowAFrozenRelay() throws Exception {
        long timeoutMillis = 3000;
        start(timeoutMillis);
        // Nothing passes through a link whose lock is held.
        synchronized (firstLinks.get(1)) {
            long frozen = System.nanoTime();
            channels.get(9).send(ControlMessage.of(Kind.STOP));
            sendToAll(20);
            await(() -> !silent.isEmpty());
            assertThat((System.nanoTime() - frozen) / 1_000_000).isGreaterThanOrEqualTo(timeoutMillis);
            assertAllAnswerOnceInOrderExcept(1, 9);
        }
        thaw.countDown();
        assertAllAnswerOnceInOrderExcept();
        assertThat(silent).containsExactly(9);
        assertThat(left).isEmpty();
    }

    @Override
    public void joined(int client, ControlHub.Channel channel) {
        answers.put(client, new CopyOnWriteArrayList<>());
        channels.put(client, channel);
    }

    @Override
    public void received(int client, ControlMessage message) {
        answers.get(client).add(message.number());
    }

    @Override
    public void left(int client) {
        left.add(client);
    }

    @Override
    public void silent(int client) {
        silent.add(client);
    }
}
