package karmi.transport.udp.internal.protocol;

import static karmi.transport.udp.internal.protocol.Simulation.MICROSECOND;
import static karmi.transport.udp.internal.protocol.Simulation.MILLISECOND;
import static karmi.transport.udp.internal.protocol.Simulation.MINUTE;
import static karmi.transport.udp.internal.protocol.Simulation.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import karmi.transport.udp.internal.protocol.Simulation.End;
import karmi.transport.udp.internal.protocol.Simulation.Sent;
import org.junit.jupiter.api.Test;

class ReliableStreamTest {
    private static final long MEMORY = 64 << 20;

    private final Simulation net = new Simulation(1, MEMORY);
    private final End client = net.client;
    private final End server = net.server;

    @Test
    void streamsArriveWholeAndOnceOverAnyNetwork() {
        for (int seed = 0; seed < Integer.getInteger("seeds", 300); seed++) {
            try {
                converse(seed);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("With seed " + seed, e);
            }
        }
    }

    private static void converse(int seed) {
        long memory = new long[] {0, 100_000, MEMORY}[seed % 3];
        Simulation net = new Simulation(seed, memory);
        SplittableRandom random = net.random;
        net.loss = random.nextInt(4) * 0.1;
        net.duplication = random.nextInt(3) * 0.15;
        net.reordering = random.nextInt(3) * 0.2;
        net.delay = (10 * MICROSECOND) << random.nextInt(14);
        List<End> ends = List.of(net.client, net.server);
        for (End end : ends) {
            end.largestDatagram =
                    new int[] {DatagramFormat.SMALLEST, 1472, 8972, DatagramFormat.LARGEST}[random.nextInt(4)];
            end.largestWindow = random.nextBoolean() ? 1 << 20 : 159_744;
        }
        net.connect();
        for (int step = 0; step < 40; step++) {
            End end = ends.get(random.nextInt(2));
            end.reading = random.nextInt(4) > 0;
            end.send(random.nextInt(1 << random.nextInt(18)));
            net.pass(random.nextLong(MICROSECOND << random.nextInt(23)));
        }
        End closer = ends.get(random.nextInt(2));
        End reader = closer.other();
        closer.closeWhenWritten = true;
        reader.reading = true;
        reader.act();
        closer.act();
        net.until("the closer is done", closer.protocol::isOver);
        assertThat(reader.read).isEqualTo(closer.goal);
        if (!reader.is(StreamState.ENDED)) {
            // Every word of the close was lost, so only the closer's host can still tell.
            assertThat(net.loss).isPositive();
            reader.protocol.abandon();
        }
        assertThat(net.budget.free()).isEqualTo(memory);
    }

    private void call(int bytes) {
        client.send(bytes);
        net.untilAllIsRead();
        net.pass(100 * MICROSECOND);
        server.send(bytes);
        net.untilAllIsRead();
    }

    @Test
    void replyAcknowledgesTheRequestAndTheNextRequestTheReply() {
        net.connect().log.clear();
        for (int i = 0; i < 1000; i++) {
            call(50);
        }
        assertThat(net.log).hasSize(2000).allMatch(sent -> sent.kind() == DatagramFormat.DATA);
        net.pass(100 * MILLISECOND);
        assertThat(net.log).as("and one delayed acknowledgement").hasSize(2001);
    }

    @Test
    void largerCallsNeedNoAcknowledgementsOnceTheWindowsHaveGrown() {
        net.connect();
        for (int i = 0; i < 20; i++) {
            call(8000);
        }
        net.log.clear();
        for (int i = 0; i < 100; i++) {
            call(8000);
        }
        assertThat(net.log).allMatch(sent -> sent.kind() == DatagramFormat.DATA);
    }

    @Test
    void longMethodIsAskedNoSecondTime() {
        net.connect();
        client.send(50);
        net.pass(60 * MINUTE);
        assertThat(net.log)
                .filteredOn(sent -> sent.kind() == DatagramFormat.DATA)
                .hasSize(1);
        server.send(50);
        net.untilAllIsRead();
    }

    @Test
    void retransmissionBacksOffAndNeverGivesUp() {
        net.connect();
        call(50);
        net.loss = 1;
        net.log.clear();
        client.send(1);
        net.pass(60 * MINUTE);
        long[] times = net.log.stream()
                .filter(sent -> sent.from() == client && sent.kind() == DatagramFormat.DATA)
                .mapToLong(Sent::time)
                .toArray();
        long pause = times[1] - times[0];
        assertThat(pause).isBetween(ReliableStream.DELAY_NANOS, 20 * MILLISECOND);
        for (int i = 2; i < times.length; i++) {
            pause = Math.min(2 * pause, SECOND);
            assertThat(times[i] - times[i - 1]).isEqualTo(pause);
        }
        net.loss = 0;
        net.untilAllIsRead();
    }

    @Test
    void lossInTheMiddleIsRepairedAloneAndWithoutATimeOut() {
        net.connect();
        call(100_000);
        net.pass(10 * MILLISECOND);
        net.log.clear();
        long start = net.now;
        net.loss = 1;
        client.send(1);
        net.loss = 0;
        client.send(5000);
        net.untilAllIsRead();
        assertThat(net.now - start).isLessThan(10 * net.delay);
        assertThat(payload(net.log)).isEqualTo(5002);
    }

    private static long payload(List<Sent> log) {
        return log.stream()
                .filter(sent -> sent.kind() == DatagramFormat.DATA)
                .mapToLong(sent -> sent.bytes().length - DatagramFormat.HEADER)
                .sum();
    }

    @Test
    void receiverThatDoesNotReadStopsTheSenderUntilItDoes() {
        net.connect();
        server.reading = false;
        client.send(1_000_000);
        net.pass(60 * MINUTE);
        assertThat(client.written).isEqualTo(SharedLinkBudget.BASE);
        assertThat(payload(net.log)).isEqualTo(SharedLinkBudget.BASE);
        net.loss = 1;
        server.reading = true;
        server.act();
        net.loss = 0;
        net.untilAllIsRead();
    }

    @Test
    void closeDeliversAllEvenIfNobodyReads() {
        net.loss = 0.2;
        net.connect();
        call(300_000);
        server.reading = false;
        client.send(5_000_000);
        client.protocol.close();
        client.act();
        net.until("the link has ended", () -> server.is(StreamState.ENDED));
        server.reading = true;
        server.act();
        assertThat(server.read).isEqualTo(client.written).isGreaterThan(300_000 + SharedLinkBudget.BASE);
    }

    @Test
    void bothEndsMayCloseAtOnce() {
        net.connect();
        for (End end : List.of(client, server)) {
            end.send(100_000);
            end.protocol.close();
            end.act();
        }
        net.pass(10 * net.delay);
        assertThat(List.of(client, server)).allMatch(end -> end.protocol.isOver());
    }

    @Test
    void closedEndWaitsLongForAPeerThatIsCutOffButNotForEver() {
        net.connect();
        net.loss = 1;
        client.closeWhenWritten = true;
        client.send(1);
        net.until("it gives up", () -> client.is(StreamState.GONE));
        assertThat(net.now).isBetween(ReliableStream.LINGER_NANOS, ReliableStream.LINGER_NANOS + 2 * SECOND);
    }

    @Test
    void serverSoonForgetsAClientThatNeverSpoke() {
        net.connect();
        net.loss = 1;
        server.closeWhenWritten = true;
        server.send(24);
        net.until("it gives up", () -> server.is(StreamState.GONE));
        assertThat(net.now).isLessThan(5 * SECOND);
    }

    @Test
    void doubtEndsASilentLinkAndLeavesALiveOneAsPatientAsBefore() {
        net.connect();
        call(50);
        client.protocol.doubt();
        client.act();
        net.pass(SECOND);
        net.loss = 1;
        client.send(1);
        net.pass(MINUTE);
        assertThat(client.is(StreamState.OPEN)).isTrue();
        long start = net.now;
        client.protocol.doubt();
        client.act();
        net.until("it gives up", () -> client.is(StreamState.GONE));
        assertThat(net.now - start).isBetween(SECOND, 5 * SECOND);
    }

    @Test
    void senderFillsABottleneckWithoutFloodingIt() {
        net.nanosPerByte = 80;
        net.delay = MILLISECOND;
        net.queueNanos = 2 * MILLISECOND;
        net.connect();
        client.send(20_000_000);
        net.untilAllIsRead();
        assertThat(net.overflows).isPositive().isLessThan(net.log.size() / 50);
        assertThat(net.now).isLessThan(client.goal * net.nanosPerByte * 5 / 4);
    }

    @Test
    void buffersGoBackWhenOnlySmallCallsFollow() {
        net.connect();
        call(2_000_000);
        assertThat(net.budget.free()).isLessThan(MEMORY - 2_000_000);
        for (int i = 0; i < 30; i++) {
            call(50);
            net.pass(100 * MILLISECOND);
        }
        assertThat(net.budget.free()).isEqualTo(MEMORY);
        call(2_000_000);
    }

    @Test
    void bytesThatCrossAShrinkingWindowStillArrive() {
        net.connect();
        call(2_000_000);
        net.until("the server is about to shrink", () -> shrinks(server));
        server.reading = false;
        client.send(90_000);
        client.protocol.close();
        client.act();
        net.until("the link has ended", () -> server.is(StreamState.ENDED));
        server.reading = true;
        server.act();
        assertThat(server.read).isEqualTo(2_090_000);
    }

    private boolean shrinks(End end) {
        Sent last = net.log.get(net.log.size() - 1);
        return last.from() == end
                && ByteBuffer.wrap(last.bytes()).getInt(DatagramFormat.WINDOW_AT) == SharedLinkBudget.BASE;
    }

    @Test
    void datagramsOfAnEarlierLinkAndNoiseDoNoHarm() {
        Simulation earlier = new Simulation(2, MEMORY).connect();
        earlier.server.send(20_000);
        earlier.client.closeWhenWritten = true;
        earlier.client.send(20_000);
        earlier.until("it is over", earlier.client.protocol::isOver);

        net.connect();
        call(50);
        List<Sent> own = List.copyOf(net.log);
        for (End end : List.of(client, server)) {
            for (Sent stale : earlier.log) {
                end.receive(stale.bytes());
            }
            for (Sent sent : own) {
                byte[] noise = new byte[net.random.nextInt(200)];
                net.random.nextBytes(noise);
                end.receive(noise);
                end.receive(Arrays.copyOf(sent.bytes(), DatagramFormat.HEADER - 1));
            }
        }
        call(50_000);
        assertThat(List.of(client, server)).allMatch(end -> end.is(StreamState.OPEN));
    }

    @Test
    void impossibleNumbersAreIgnored() {
        net.connect();
        call(50);
        byte[] reply = net.log.get(net.log.size() - 1).bytes();
        for (int field : new int[] {DatagramFormat.OFFSET_AT, DatagramFormat.RECEIVED_AT, DatagramFormat.ECHO_AT}) {
            for (long value : new long[] {-1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 40}) {
                client.receive(
                        ByteBuffer.wrap(reply.clone()).putLong(field, value).array());
            }
        }
        call(50_000);
    }

    @Test
    void datagramsOfAnotherLinkGetNoAnswer() {
        Simulation other = new Simulation(2, MEMORY).connect();
        other.client.send(50);
        net.connect().log.clear();
        for (Sent sent : other.log) {
            client.receive(sent.bytes());
            server.receive(sent.bytes());
        }
        assertThat(net.log).isEmpty();
    }

    @Test
    void probesAreFrequentForFewLinksAndSpreadOutForMany() {
        SharedLinkBudget budget = new SharedLinkBudget(0);
        assertThat(LongStream.range(0, 64).map(link -> budget.probeTime(link, 10 * SECOND)))
                .allMatch(time -> time > 10 * SECOND && time < 11 * SECOND);
        for (int i = 0; i < 1000; i++) {
            budget.join();
        }
        assertThat(LongStream.range(0, 64).map(link -> budget.probeTime(link, 10 * SECOND)))
                .doesNotHaveDuplicates()
                .allMatch(time -> time > 10 * SECOND && time < 27 * SECOND);
        net.connect().pass(10 * SECOND);
        assertThat(net.log)
                .filteredOn(sent -> sent.kind() == DatagramFormat.STATUS)
                .hasSizeBetween(10, 40);
    }
}
