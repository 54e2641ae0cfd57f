package jp.spi.profile;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * One node's counters. It counts the calls that it makes, not those that it serves.
 *
 * @param localCalls without the cached reads
 */
public record ProfileSnapshot(
        long localCalls,
        long cachedReads,
        List<Flow> flows,
        List<Line> lines,
        List<Copy> copies,
        List<SharedVariable> shared) {
    public static final ProfileSnapshot EMPTY = new ProfileSnapshot(0, 0, List.of(), List.of(), List.of(), List.of());

    /** The round trips to one node, the runtime's own included, and the bytes of their requests and replies. */
    public record Flow(int node, long trips, long sent, long received) {}

    /**
     * The remote calls of one operation from one line.
     *
     * @param slowTrips those whose time was mostly the callee's
     * @param target the node that got most of the calls
     */
    public record Line(
            SourceLocation place,
            CalleeInfo callee,
            long calls,
            long trips,
            long slowTrips,
            long bytes,
            long nanos,
            int target,
            long callsToTarget) {}

    /**
     * The copies of one class that one line's local calls have made.
     *
     * @param type as the source would name it
     */
    public record Copy(
            SourceLocation place, String title, String type, Shape shape, long count, long nanos, boolean estimated) {}

    /**
     * What the arrays of one {@code @Shared} variable have cost.
     *
     * @param site its name and source line
     * @param fetchedBytes those that came as whole blocks
     * @param changedBytes those that came as changed elements
     * @param comparedBytes those that were searched for changes because the JDK keeps the array
     */
    public record SharedVariable(String site, long misses, long fetchedBytes, long changedBytes, long comparedBytes) {
        public SharedVariable plus(SharedVariable other) {
            return new SharedVariable(
                    site,
                    misses + other.misses,
                    fetchedBytes + other.fetchedBytes,
                    changedBytes + other.changedBytes,
                    comparedBytes + other.comparedBytes);
        }
    }

    /** How far a class is from being immutable. */
    public enum Shape {
        /** A class of the program whose fields are all final. */
        FINAL_FIELDS,
        /** Any other class of the program. */
        MUTABLE,
        /** An array, a lambda or a class of the JDK. */
        FOREIGN
    }

    public long remoteCalls() {
        return lines.stream().mapToLong(Line::calls).sum();
    }

    public long waitingNanos() {
        return lines.stream().mapToLong(Line::nanos).sum();
    }

    /** For a message. Both ends run the same build. */
    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        add(texts, localCalls, cachedReads, flows.size(), lines.size(), copies.size(), shared.size());
        for (Flow flow : flows) {
            add(texts, flow.node, flow.trips, flow.sent, flow.received);
        }
        for (Line line : lines) {
            CalleeInfo callee = line.callee;
            addPlace(texts, line.place);
            add(texts, callee.title(), callee.owner(), callee.kind(), callee.cached(), callee.resident());
            add(texts, line.calls, line.trips, line.slowTrips, line.bytes, line.nanos, line.target, line.callsToTarget);
        }
        for (Copy copy : copies) {
            addPlace(texts, copy.place);
            add(texts, copy.title, copy.type, copy.shape, copy.count, copy.nanos, copy.estimated);
        }
        for (SharedVariable variable : shared) {
            add(
                    texts,
                    variable.site,
                    variable.misses,
                    variable.fetchedBytes,
                    variable.changedBytes,
                    variable.comparedBytes);
        }
        return texts;
    }

    private static void addPlace(List<String> texts, SourceLocation place) {
        add(texts, place.type(), place.method(), place.file(), place.line());
    }

    private static void add(List<String> texts, Object... values) {
        for (Object value : values) {
            texts.add(value.toString());
        }
    }

    /** Undoes {@link #texts}. */
    public static ProfileSnapshot of(List<String> texts) {
        Reader in = new Reader(texts.iterator());
        long localCalls = in.number();
        long cachedReads = in.number();
        int flowCount = in.small();
        int lineCount = in.small();
        int copyCount = in.small();
        int sharedCount = in.small();
        List<Flow> flows = new ArrayList<>();
        while (flows.size() < flowCount) {
            flows.add(new Flow(in.small(), in.number(), in.number(), in.number()));
        }
        List<Line> lines = new ArrayList<>();
        while (lines.size() < lineCount) {
            lines.add(in.line());
        }
        List<Copy> copies = new ArrayList<>();
        while (copies.size() < copyCount) {
            copies.add(in.copy());
        }
        List<SharedVariable> shared = new ArrayList<>();
        while (shared.size() < sharedCount) {
            shared.add(new SharedVariable(in.text(), in.number(), in.number(), in.number(), in.number()));
        }
        return new ProfileSnapshot(localCalls, cachedReads, flows, lines, copies, shared);
    }

    private record Reader(Iterator<String> texts) {
        Line line() {
            SourceLocation place = place();
            CalleeInfo callee = new CalleeInfo(text(), text(), CalleeInfo.Kind.valueOf(text()), flag(), flag());
            return new Line(place, callee, number(), number(), number(), number(), number(), small(), number());
        }

        Copy copy() {
            return new Copy(place(), text(), text(), Shape.valueOf(text()), number(), number(), flag());
        }

        SourceLocation place() {
            return new SourceLocation(text(), text(), text(), small());
        }

        String text() {
            return texts.next();
        }

        long number() {
            return Long.parseLong(text());
        }

        int small() {
            return Integer.parseInt(text());
        }

        boolean flag() {
            return Boolean.parseBoolean(text());
        }
    }
}
