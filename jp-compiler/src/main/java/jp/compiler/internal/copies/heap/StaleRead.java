package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jp.compiler.internal.copies.heap.StaleReadFinder.Read;
import jp.compiler.internal.copies.heap.StaleReadFinder.Write;
import jp.compiler.internal.text.DifferenceWarning;

/**
 * A read that misses a write to another copy. The run does not know indices, or how threads interleave, so some of these
 * cannot happen. That is judged when the run is over.
 *
 * @param isConcurrent whether the two threads were running side by side
 */
record StaleRead(Write write, Read read, Object field, boolean isConcurrent) {
    private SimulatedObject commonAncestor() {
        Set<SimulatedObject> written = new HashSet<>(write.target().copiesSince(write.target().original));
        SimulatedObject common = read.target();
        while (common.source != null && !written.contains(common)) {
            common = common.source;
        }
        return common;
    }

    boolean isHarmless() {
        SimulatedObject common = commonAncestor();
        List<SimulatedObject> toWrite = write.target().copiesSince(common);
        List<SimulatedObject> toRead = read.target().copiesSince(common);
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
    private static boolean isExchangedRow(List<SimulatedObject> copies) {
        return copies.stream().anyMatch(version -> version.madeBy().habit.isEdgeRow);
    }

    /** Whether the program itself carries values from other copies into the one that it reads. */
    private boolean isUpdated() {
        long before = SimulatedThread.NEVER;
        for (SimulatedObject version = read.target(); version != null; version = version.source) {
            for (StaleReadFinder.Update update : version.updates.getOrDefault(field, List.of())) {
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
    private boolean isUpToDate(List<SimulatedObject> toRead) {
        CopyEvent first = toRead.get(0).madeBy();
        return (first.thread == read.thread() && read.lastSynchronization() < first.time)
                || toRead.stream().anyMatch(version -> version.madeBy().habit.isRefreshed);
    }

    /** One line hands out element after element, or lines hand out ranges, which the run cannot tell apart. */
    private static boolean areDifferentChoices(SimulatedObject written, SimulatedObject read) {
        return (written.madeBy().habit == read.madeBy().habit || (written.isInSlice && read.isInSlice))
                && written.chosenAs != read.chosenAs;
    }

    /**
     * Threads that write one array side by side, with no synchronization, have a part each: anything else is a data race
     * in plain Java. It does no harm that they have copies, if their results are collected.
     */
    private boolean areDisjointParts(List<SimulatedObject> toRead) {
        SimulatedObject written = write.target();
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

    CopyFinding finding(SharedArrayTracker sharing) {
        SimulatedObject common = commonAncestor();
        List<SimulatedObject> toWrite = write.target().copiesSince(common);
        List<SimulatedObject> copies = new ArrayList<>(toWrite);
        copies.addAll(read.target().copiesSince(common));
        SimulatedObject first = copies.get(0);
        CopyEvent copy = first.madeBy();
        CopyFinding finding;
        if (copy.isThreadLocal) {
            finding = CopyFinding.of(
                    read.site(), DifferenceWarning.THREAD_LOCAL, Objects.requireNonNull(copy.receiver), write.site());
        } else if (copy.receiver == null) {
            finding = toWrite.isEmpty()
                    ? CopyFinding.of(copy.site, DifferenceWarning.STALE_RESULT, copy.name(), write.site(), read.site())
                    : LostChangeFinder.finding(first, write.site());
        } else if (first.isCaptured && !toWrite.isEmpty()) {
            finding = LostChangeFinder.finding(first, write.site());
        } else {
            DifferenceWarning difference = toWrite.isEmpty()
                    ? DifferenceWarning.STALE_ARGUMENT
                    : copies.size() == toWrite.size()
                            ? DifferenceWarning.CHANGED_ARGUMENT
                            : DifferenceWarning.SHARED_ARGUMENT;
            finding = CopyFinding.of(copy.site, difference, copy.receiver, copy.name(), write.site(), read.site());
        }
        return finding.causedBy(copies).endedByMarking(copy.isThreadLocal ? null : sharing.variableToMark(first));
    }
}
