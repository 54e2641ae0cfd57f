package karmi.reference.internal.multicast;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import karmi.reference.internal.multicast.InvalidationDatagram.Kind;
import karmi.reference.spi.cache.InvalidationRound;
import karmi.reference.spi.cache.MulticastCounts;
import org.jspecify.annotations.Nullable;

/** A home's side of the protocol. No two rounds share a sequence number, so an acknowledgement can confirm only its own. */
public final class InvalidationSender {
    /**
     * How a round starts.
     *
     * @param datagram for the group, if any reader is worth it
     * @param calls the readers to call at once
     * @param timeoutNanos how long the other readers have until {@link #timeOut}; 0 if there are none
     */
    public record Start(@Nullable InvalidationDatagram datagram, List<Integer> calls, long timeoutNanos) {}

    /** A round that has been multicast. */
    private static final class Flight {
        final InvalidationRound round;

        /** The readers that have been sent neither a call nor a repair. */
        final BitSet repairable;

        /** The readers that have not been called. */
        final BitSet awaited;

        Flight(InvalidationRound round, BitSet awaited) {
            this.round = round;
            this.awaited = awaited;
            repairable = (BitSet) awaited.clone();
        }
    }

    private final int self;
    private final Map<Integer, ReaderReachability> readers = new HashMap<>();

    /** By sequence number. There is one for each waiting writer, at most. */
    private final NavigableMap<Long, Flight> flights = new TreeMap<>();

    private long nextSequence;
    private long multicasts;
    private long acknowledged;
    private long gaps;
    private long repairs;
    private long timeouts;
    private long calls;

    public InvalidationSender(int self, long firstSequence) {
        this.self = self;
        nextSequence = firstSequence;
    }

    /** If the result has a datagram, {@link #end} must follow. */
    public synchronized Start start(InvalidationRound round, long now) {
        supersede(round.objectNumber());
        BitSet addressed = new BitSet();
        BitSet awaited = new BitSet();
        List<Integer> called = new ArrayList<>();
        long timeout = 0;
        for (int reader : round.pending()) {
            ReaderReachability reach = reader < InvalidationDatagram.MOST_MEMBERS
                    ? readers.computeIfAbsent(reader, r -> new ReaderReachability())
                    : null;
            if (reach != null && reach.isReached()) {
                addressed.set(reader);
                awaited.set(reader);
                timeout = Math.max(timeout, reach.timeoutNanos());
            } else {
                called.add(reader);
                if (reach != null && reach.probe(now)) {
                    addressed.set(reader);
                }
            }
        }
        calls += called.size();
        if (addressed.isEmpty()) {
            return new Start(null, called, 0);
        }
        long sequence = nextSequence++;
        flights.put(sequence, new Flight(round, awaited));
        multicasts++;
        return new Start(
                new InvalidationDatagram(Kind.INVALIDATE, self, addressed, sequence, round.objectNumber(), now),
                called,
                timeout);
    }

    /** The newer round drops the same copies. If a writer still waits for the older, its time-out serves it. */
    private void supersede(long objectNumber) {
        for (Flight flight : flights.values()) {
            if (flight.round.objectNumber() == objectNumber) {
                flight.repairable.clear();
            }
        }
    }

    /** Returns the readers to call now. Their acknowledgements still count, if those come first. */
    public synchronized List<Integer> timeOut(long sequence) {
        Flight flight = flights.get(sequence);
        if (flight == null) {
            return List.of();
        }
        List<Integer> late = new ArrayList<>();
        for (int reader : flight.round.pending()) {
            ReaderReachability reach = readers.get(reader);
            if (reach != null && flight.awaited.get(reader)) {
                reach.missed(sequence);
                late.add(reader);
            }
        }
        flight.awaited.clear();
        flight.repairable.clear();
        timeouts += late.size();
        return late;
    }

    public synchronized void end(long sequence) {
        flights.remove(sequence);
    }

    /** Takes an {@code ACK} or a {@code REPAIRED}. */
    public synchronized void acknowledge(InvalidationDatagram answer, long now) {
        int reader = answer.from();
        ReaderReachability reach = readers.get(reader);
        if (reach == null || !answer.to().get(self)) {
            return;
        }
        if (answer.kind() == Kind.ACK) {
            reach.answered(answer.sequence(), now - answer.sent());
        }
        Flight flight = flights.get(answer.sequence());
        if (flight != null && flight.round.isPending(reader)) {
            acknowledged++;
            flight.round.confirm(reader);
        }
    }

    /** Takes a {@code GAP}, and returns what to send to its reader: the missing rounds that still wait for it, once each. */
    public synchronized List<InvalidationDatagram> repair(InvalidationDatagram gap, long now) {
        long end = gap.sequence() + gap.subject();
        if (!gap.to().get(self) || end <= gap.sequence()) {
            return List.of();
        }
        gaps++;
        int reader = gap.from();
        List<InvalidationDatagram> again = new ArrayList<>();
        for (Map.Entry<Long, Flight> missing :
                flights.subMap(gap.sequence(), end).entrySet()) {
            Flight flight = missing.getValue();
            if (flight.repairable.get(reader) && flight.round.isPending(reader)) {
                flight.repairable.clear(reader);
                again.add(new InvalidationDatagram(
                        Kind.REPAIR,
                        self,
                        InvalidationDatagram.only(reader),
                        missing.getKey(),
                        flight.round.objectNumber(),
                        now));
            }
        }
        repairs += again.size();
        return again;
    }

    public synchronized MulticastCounts counts() {
        return new MulticastCounts(multicasts, acknowledged, gaps, repairs, timeouts, calls);
    }
}
