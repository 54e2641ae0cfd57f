package karmi.reference.internal.multicast;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import karmi.reference.internal.multicast.InvalidationDatagram.Kind;
import karmi.reference.spi.cache.InvalidationRound;
import org.junit.jupiter.api.Test;

/** One home and one reader, a datagram at a time. */
class ProtocolTest {
    private static final int HOME = 0;
    private static final int READER = 1;

    private final InvalidationSender home = new InvalidationSender(HOME, 100);
    private final List<Long> invalidated = new ArrayList<>();
    private final InvalidationReceiver reader = new InvalidationReceiver(READER, invalidated::add);
    private long now = 1;

    private InvalidationRound round(long object) {
        return new InvalidationRound(object, Map.of(READER, Long.MAX_VALUE), () -> now);
    }

    private InvalidationDatagram announce(InvalidationRound round) {
        return requireNonNull(home.start(round, now).datagram());
    }

    private List<InvalidationDatagram> deliver(InvalidationDatagram datagram) {
        List<InvalidationDatagram> answers = new ArrayList<>();
        reader.receive(datagram, answers::add);
        return answers;
    }

    /** Returns the acknowledgement. */
    private InvalidationDatagram exchange(long roundTrip) {
        InvalidationDatagram datagram = announce(round(0));
        List<InvalidationDatagram> answers = deliver(datagram);
        InvalidationDatagram ack = answers.get(answers.size() - 1);
        now += roundTrip;
        home.acknowledge(ack, now);
        home.end(datagram.sequence());
        return ack;
    }

    @Test
    void oldAcknowledgementConfirmsNoLaterRoundOfItsObject() {
        InvalidationDatagram old = exchange(1);
        InvalidationRound round = round(0);
        InvalidationDatagram datagram = announce(round);
        home.acknowledge(old, now);
        assertThat(round.pending()).containsExactly(READER);
        home.acknowledge(deliver(datagram).get(0), now);
        assertThat(round.pending()).isEmpty();
    }

    @Test
    void onlyRoundsThatStillWaitForTheReaderAreRepairedAndOnlyOnce() {
        exchange(1);
        InvalidationRound over = round(1);
        announce(over);
        over.confirm(READER);
        InvalidationDatagram superseded = announce(round(2));
        home.timeOut(announce(round(3)).sequence());
        InvalidationRound waiting = round(4);
        announce(waiting);

        InvalidationDatagram gap = deliver(announce(round(2))).get(0);
        assertThat(gap.kind()).isEqualTo(Kind.GAP);
        assertThat(gap.subject()).isEqualTo(4);
        List<InvalidationDatagram> repairs = home.repair(gap, now);
        assertThat(repairs).extracting(InvalidationDatagram::subject).containsExactly(4L);
        assertThat(home.repair(gap, now)).isEmpty();

        home.acknowledge(deliver(repairs.get(0)).get(0), now);
        assertThat(waiting.pending()).isEmpty();
        assertThat(invalidated).containsExactly(0L, 2L, 4L);
        assertThat(home.timeOut(superseded.sequence())).containsExactly(READER);
    }

    @Test
    void readerActsOnceOnItsOwnRoundsAndNeverOnOthers() {
        exchange(1);
        InvalidationDatagram first = announce(round(1));
        assertThat(deliver(first)).hasSize(1);
        assertThat(deliver(first)).isEmpty();
        for (int i = 0; i < 2 * InvalidationReceiver.WINDOW; i++) {
            assertThat(deliver(new InvalidationDatagram(
                            Kind.INVALIDATE, HOME, InvalidationDatagram.only(2), first.sequence() + 1 + i, 7, 0)))
                    .isEmpty();
            assertThat(deliver(first)).isEmpty();
        }
        assertThat(invalidated).containsExactly(0L, 1L);
    }

    @Test
    void silentReaderIsCalledAtOnceAndProbedRarelyUntilItAnswers() {
        InvalidationDatagram old = exchange(1);
        for (int i = 0; i < ReaderReachability.MOST_MISSES; i++) {
            assertThat(home.timeOut(announce(round(0)).sequence())).containsExactly(READER);
        }
        home.acknowledge(old, now);
        int probes = 0;
        for (int i = 0; i < 6000; i++) {
            now += TimeUnit.MILLISECONDS.toNanos(10);
            InvalidationSender.Start start = home.start(round(0), now);
            assertThat(start.calls()).containsExactly(READER);
            assertThat(start.timeoutNanos()).isZero();
            probes += start.datagram() == null ? 0 : 1;
        }
        assertThat(probes).as("in a minute").isBetween(6, 20);
        now += TimeUnit.SECONDS.toNanos(10);
        exchange(1);
        assertThat(home.start(round(0), now).calls()).isEmpty();
    }

    @Test
    void timeOutFollowsTheRoundTrip() {
        exchange(TimeUnit.SECONDS.toNanos(5));
        assertThat(home.start(round(0), now).timeoutNanos()).isEqualTo(ReaderReachability.MOST_TIMEOUT);
        for (int i = 0; i < 100; i++) {
            exchange(10_000_000);
        }
        assertThat(home.start(round(0), now).timeoutNanos()).isBetween(10_000_000L, 11_000_000L);
        for (int i = 0; i < 100; i++) {
            exchange(50_000);
        }
        assertThat(home.start(round(0), now).timeoutNanos()).isEqualTo(ReaderReachability.LEAST_TIMEOUT);
    }

    @Test
    void readerThatNoDatagramCanNameIsCalled() {
        InvalidationRound round =
                new InvalidationRound(0, Map.of(InvalidationDatagram.MOST_MEMBERS, Long.MAX_VALUE), () -> now);
        assertThat(home.start(round, now))
                .isEqualTo(new InvalidationSender.Start(null, List.of(InvalidationDatagram.MOST_MEMBERS), 0));
    }
}
