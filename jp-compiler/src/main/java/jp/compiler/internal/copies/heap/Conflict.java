package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jp.compiler.internal.copies.heap.Conflicts.Read;
import jp.compiler.internal.copies.heap.Conflicts.Write;
import jp.compiler.internal.text.Difference;

/**
 * A read that misses a write to another copy. The run does not know indices, or how threads interleave, so some of these
 * cannot happen. That is judged when the run is over.
 *
 * @param isConcurrent whether the two threads were running side by side
 */
record Conflict(Write write, Read read, Object field, boolean isConcurrent) {
    private Instance commonAncestor() {
        Set<Instance> written = new HashSet<>(write.target().copiesSince(write.target().original));
        Instance common = read.target();
        while (common.source != null && !written.contains(common)) {
            common = common.source;
        }
        return common;
    }

    boolean isHarmless() {
        Instance common = commonAncestor();
        List<Instance> toWrite = write.target().copiesSince(common);
        List<Instance> toRead = read.target().copiesSince(common);
        if (isExchangedRow(toWrite) || isExchangedRow(toRead) || (!toWrite.isEmpty() && toWrite.get(0).isMoved)) {
            return true;
        }
        if (isConcurrent && isUpdated()) {
            return true;
        }
        if (toRead.isEmpty()) {
            return false;
        }
        return toWrite.isEmpty()
                ? toRead.get(0).isMoved || (isConcurrent && isUpToDate(toRead))
                : areDifferentChoices(toWrite.get(0), toRead.get(0)) || areDisjointParts(toRead);
    }

    /** A program that sends an edge row at every step was written for copies, and leaves that row alone. */
    private static boolean isExchangedRow(List<Instance> copies) {
        return copies.stream().anyMatch(version -> version.madeBy().habit.isEdgeRow);
    }

    /** Whether the program itself carries values from other copies into the one that it reads. */
    private boolean isUpdated() {
        long before = SimulatedThread.NEVER;
        for (Instance version = read.target(); version != null; version = version.source) {
            for (Conflicts.Update update : version.updates.getOrDefault(field, List.of())) {
                if (!update.sources().isEmpty() && update.time() < before) {
                    return true;
                }
            }
            // The run takes one thread after another, so an update that seems late can reach a copy that is made again.
            before = version.copy != null && version.copy.habit.isRefreshed ? before : version.born;
        }
        return false;
    }

    /** Whether the reader has only just made its copy, or gets a new one in each round of a loop. */
    private boolean isUpToDate(List<Instance> toRead) {
        Copy first = toRead.get(0).madeBy();
        return (first.thread == read.thread() && read.lastSynchronization() < first.time)
                || toRead.stream().anyMatch(version -> version.madeBy().habit.isRefreshed);
    }

    /** One line hands out element after element, or lines hand out ranges, which the run cannot tell apart. */
    private static boolean areDifferentChoices(Instance written, Instance read) {
        return (written.madeBy().habit == read.madeBy().habit || (written.isInSlice && read.isInSlice))
                && written.chosenAs != read.chosenAs;
    }

    /**
     * Threads that write one array side by side, with no synchronization, have a part each: anything else is a data race
     * in plain Java. It does no harm that they have copies, if their results are collected.
     */
    private boolean areDisjointParts(List<Instance> toRead) {
        Instance written = write.target();
        boolean isLaterPhase = read.thread().started > write.thread().ended
                && read.target().born < write.thread().ended
                && read.target().madeBy().writers.contains(read.thread());
        return (written.isArray() || written.isElement)
                && !isLaterPhase
                && !read.isWhole()
                && !write.isLocked()
                && written.madeBy().isCollected
                && !(read.afterWait() && read.thread().overlaps(write.thread()))
                && toRead.stream()
                        .flatMap(version -> version.madeBy().writers.stream())
                        .anyMatch(write.thread()::overlaps);
    }

    Finding finding() {
        Instance common = commonAncestor();
        List<Instance> toWrite = write.target().copiesSince(common);
        List<Instance> copies = new ArrayList<>(toWrite);
        copies.addAll(read.target().copiesSince(common));
        Instance first = copies.get(0);
        Copy copy = first.madeBy();
        Finding finding;
        if (copy.isThreadLocal) {
            finding = Finding.of(
                    read.site(), Difference.THREAD_LOCAL, Objects.requireNonNull(copy.receiver), write.site());
        } else if (copy.receiver == null) {
            finding = toWrite.isEmpty()
                    ? Finding.of(copy.site, Difference.STALE_RESULT, copy.name(), write.site(), read.site())
                    : LostChanges.finding(first, write.site());
        } else if (first.isCaptured && !toWrite.isEmpty()) {
            finding = LostChanges.finding(first, write.site());
        } else {
            Difference difference = toWrite.isEmpty()
                    ? Difference.STALE_ARGUMENT
                    : copies.size() == toWrite.size() ? Difference.CHANGED_ARGUMENT : Difference.SHARED_ARGUMENT;
            finding = Finding.of(copy.site, difference, copy.receiver, copy.name(), write.site(), read.site());
        }
        return finding.causedBy(copies);
    }
}
