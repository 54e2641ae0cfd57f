package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jp.compiler.internal.copies.heap.SimulatedObject.Slot;
import org.jspecify.annotations.Nullable;

/** Finds the reads that miss a write, because it went to another copy of the object. */
final class StaleReadFinder {
    private static final int MAX_HISTORY = 48;

    /** @param candidates all the objects that the write may have gone to, of which the program means one */
    record Write(
            SimulatedObject target,
            List<SimulatedObject> candidates,
            @Nullable Object index,
            SourceSite site,
            SimulatedThread thread,
            int pass,
            boolean isLocked,
            long time,
            SimulatedBranch branch) {
        /** A thread that is run again does the same things, and not more of them. */
        boolean isFromOtherPass(SimulatedThread other, int otherPass) {
            return thread == other && pass != otherPass;
        }
    }

    /**
     * @param afterWait whether the thread had waited for another, or held a lock
     * @param isWhole whether it takes in all elements, and not only those of one thread's part
     * @param lastSynchronization the thread's, at the time of the read
     */
    record Read(
            SimulatedObject target,
            @Nullable Object index,
            SourceSite site,
            SimulatedThread thread,
            boolean afterWait,
            boolean isWhole,
            long time,
            long lastSynchronization) {}

    /** @param sources the copies whose values were stored; none if the variable was given new ones */
    record Update(List<SimulatedObject> sources, @Nullable Object index, long time, SimulatedBranch branch) {}

    private final Timeline timeline;
    private final Set<StaleRead> found = new LinkedHashSet<>();

    StaleReadFinder(Timeline timeline) {
        this.timeline = timeline;
    }

    List<CopyFinding> findings(SharedArrayTracker sharing) {
        return found.stream()
                .filter(conflict -> !conflict.isHarmless())
                .map(conflict -> conflict.finding(sharing))
                .toList();
    }

    Set<SimulatedObject> contended() {
        return found.stream()
                .map(conflict -> conflict.write().target().original)
                .collect(Collectors.toSet());
    }

    void read(SimulatedObject target, Object field, @Nullable Object index, SourceSite site, boolean isWhole) {
        if (target.original.firstCopy == null) {
            return;
        }
        SimulatedThread thread = timeline.thread;
        boolean afterWait = thread.lastWait > thread.started || thread.locksHeld > 0;
        Read read =
                new Read(target, index, site, thread, afterWait, isWhole, timeline.tick(), thread.lastSynchronization);
        if (target.copy != null && !target.copy.writers.contains(thread) && !target.copy.writers.isEmpty()) {
            target.copy.isCollected |= target.copy.writers.stream().anyMatch(thread::isAbove);
        }
        target.original.writes.forEach((written, writes) -> {
            for (Write write : overlap(field, written) ? writes : List.<Write>of()) {
                if (Subscript.mayMeet(index, write.index)
                        && write.branch.isVisible()
                        && !write.isFromOtherPass(thread, thread.passes)
                        && !sees(target, written, read, write, SimulatedThread.NEVER, new HashSet<>())) {
                    found.add(new StaleRead(write, read, written, isConcurrent(write, thread)));
                }
            }
        });
        if (thread.starter != null && thread.isRunning()) {
            List<Read> reads = target.original.reads.computeIfAbsent(field, unused -> new ArrayList<>());
            reads.removeIf(old -> old.target == target && old.thread == thread && Objects.equals(old.index, index));
            remember(reads, read);
        }
    }

    private static boolean overlap(Object field, Object other) {
        return field.equals(other) || field == Slot.WHOLE || other == Slot.WHOLE;
    }

    private static boolean isConcurrent(Write write, SimulatedThread reader) {
        return write.thread != reader
                && write.thread.isRunning()
                && !(write.thread.isAbove(reader) && write.time < reader.started);
    }

    /** Whether a copy, as it was at some time, has a write or something that replaced it. */
    private boolean sees(SimulatedObject copy, Object field, Read read, Write write, long when, Set<Update> tried) {
        for (SimulatedObject version = copy; version != null; version = version.source) {
            if (write.candidates.contains(version)) {
                return write.time < when;
            }
            if (version.copy != null
                    && (version.copy.branch.excludes(write.branch)
                            || write.isFromOtherPass(version.copy.thread, version.copy.pass))) {
                return true;
            }
            for (Update update : version.updates.getOrDefault(field, List.of())) {
                if (write.time < update.time
                        && update.time < when
                        && (update.index == null || update.index.equals(write.index) || update.index.equals(read.index))
                        && update.branch.isVisible()
                        && (update.sources.isEmpty()
                                ? replaces(update, version, write, read)
                                : tried.add(update)
                                        && update.sources.stream()
                                                .anyMatch(source ->
                                                        sees(source, field, read, write, update.time, tried)))) {
                    return true;
                }
            }
            when = version.born;
            if (when < write.time || (version.copy != null && isTooEarly(version.copy, write, read))) {
                return false;
            }
        }
        return false;
    }

    /** Workers that fill the rows of their own copies of a grid fill different ones, which a reader of all rows can tell. */
    private static boolean replaces(Update update, SimulatedObject updated, Write write, Read read) {
        boolean isOtherRow = read.isWhole
                && updated.isElement
                && updated.copy != null
                && write.target.copy != null
                && updated.copy.habit == write.target.copy.habit;
        return !isOtherRow && (update.branch.open || write.branch.isWithin(update.branch));
    }

    /** A thread starts another, fetches its data with no wait between, and only then waits for it. */
    private static boolean isTooEarly(CopyEvent copy, Write write, Read read) {
        return copy.thread.isAbove(write.thread)
                && !write.thread.isAsynchronous
                && copy.lastSynchronization < write.thread.started
                && copy.time < write.thread.ended
                && read.thread.lastWait > copy.time;
    }

    void write(
            SimulatedObject target,
            List<SimulatedObject> candidates,
            Object field,
            @Nullable Object index,
            SourceSite site) {
        SimulatedObject original = target.original;
        if (original.firstCopy == null) {
            return;
        }
        SimulatedThread thread = timeline.thread;
        Write write = new Write(
                target,
                candidates,
                index,
                site,
                thread,
                thread.passes,
                thread.locksHeld > 0,
                timeline.tick(),
                timeline.branch);
        List<Write> writes = original.writes.computeIfAbsent(field, unused -> new ArrayList<>());
        Predicate<Write> alike = old -> old.target == target
                && old.thread == thread
                && old.pass == thread.passes
                && Objects.equals(old.index, index);
        timeline.progress += writes.stream().anyMatch(alike) ? 0 : 1;
        writes.removeIf(alike.and(old -> old.branch.isWithin(write.branch) && old.branch.isVisible()));
        if (writes.size() >= MAX_HISTORY) {
            writes.stream().filter(alike).findFirst().ifPresent(writes::remove);
        }
        remember(writes, write);
        if (target.copy != null) {
            target.copy.writers.add(thread);
            timeline.lastChangeToCopy = write.time;
        }
        original.reads.forEach((readField, reads) -> {
            for (Read read : overlap(field, readField) ? reads : List.<Read>of()) {
                if (read.target != target
                        && Subscript.mayMeet(index, read.index)
                        && mayFollow(read, thread)
                        && !precedes(read, target)) {
                    found.add(new StaleRead(write, read, field, true));
                }
            }
        });
    }

    /** Whether the reader itself made, after its last read, the copy that another comes from. */
    private static boolean precedes(Read read, SimulatedObject written) {
        List<SimulatedObject> copies = written.descendsFrom(read.target) ? written.copiesSince(read.target) : List.of();
        return !copies.isEmpty() && copies.get(0).madeBy().thread == read.thread && copies.get(0).born > read.time;
    }

    /** Whether a read that the run has already made may in truth come after what a thread does now. */
    private static boolean mayFollow(Read read, SimulatedThread writer) {
        return read.thread.isRunning()
                && read.thread != writer
                && !read.thread.isAbove(writer)
                && (read.afterWait || writer.lastWait < read.thread.started);
    }

    void update(SimulatedObject target, Object field, @Nullable Object index, List<SimulatedObject> sources) {
        if (target.original.firstCopy == null) {
            return;
        }
        List<Update> updates = target.updates.computeIfAbsent(field, unused -> new ArrayList<>());
        sources.stream().filter(source -> source.copy != null).forEach(source -> source.madeBy().isCollected = true);
        // All are kept, since a write would seem lost without the update that carried it on.
        updates.add(new Update(sources, index, timeline.tick(), timeline.branch));
    }

    private static <T> void remember(List<T> history, T event) {
        history.add(event);
        if (history.size() > MAX_HISTORY) {
            history.remove(MAX_HISTORY / 2);
        }
    }
}
