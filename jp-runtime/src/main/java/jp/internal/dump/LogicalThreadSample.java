package jp.internal.dump;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jp.internal.dump.StackPart.Role;
import org.jspecify.annotations.Nullable;

/** A logical thread, put together from the samples of its Java threads. */
final class LogicalThreadSample {
    /** Its Java thread on the node where it began, unless that node did not answer or the thread has ended. */
    final @Nullable ThreadSample origin;

    /** The Java thread that has its innermost part. */
    final ThreadSample innermost;

    /** Innermost first, and without those that only hold a monitor. */
    final List<StackPart> parts = new ArrayList<>();

    /** The locks that belong to no frame. */
    final List<DumpLock> held = new ArrayList<>();

    private final @Nullable ThreadWait inTeam;

    private LogicalThreadSample(List<ThreadSample> samples, @Nullable ThreadWait inTeam) {
        this.inTeam = inTeam;
        origin = samples.stream()
                .filter(sample -> sample.kind() != ThreadSample.Kind.SERVING)
                .findFirst()
                .orElse(null);
        List<StackPart> all = new ArrayList<>();
        for (ThreadSample sample : samples) {
            held.addAll(sample.synchronizers());
            for (StackPart part : sample.parts()) {
                // At depth 0, a serving thread waits for requests.
                if (part.depth() > 0 || sample.kind() != ThreadSample.Kind.SERVING) {
                    all.add(part);
                }
            }
        }
        // A hold comes before the calls that are made inside its block, which have the same depth.
        all.sort(Comparator.comparingInt(StackPart::depth).thenComparing(part -> part.role() != Role.HOLDING));
        chain(all);
        dropHandles();
        innermost = samples.stream()
                .filter(sample ->
                        !parts.isEmpty() && sample.node() == parts.get(0).node())
                .findFirst()
                .orElse(samples.get(0));
    }

    /** By {@link ThreadSample#logicalThread}, in the order of their nodes and then of their start. */
    static Map<String, LogicalThreadSample> join(List<ThreadSample> samples) {
        Map<String, List<ThreadSample>> groups = new LinkedHashMap<>();
        samples.stream()
                .sorted(Comparator.comparing(sample -> sample.kind() == ThreadSample.Kind.SERVING))
                .forEach(sample -> groups.computeIfAbsent(sample.logicalThread(), name -> new ArrayList<>())
                        .add(sample));
        Map<String, LogicalThreadSample> threads = new LinkedHashMap<>();
        Map<String, ThreadWait> inTeams = TeamWaits.among(samples);
        groups.forEach((name, group) -> threads.put(name, new LogicalThreadSample(group, inTeams.get(name))));
        return threads;
    }

    /** Nodes are sampled at different moments, so a thread that moves can have parts that do not fit. They are dropped. */
    private void chain(List<StackPart> all) {
        List<StackPart> holds = new ArrayList<>();
        for (StackPart part : all) {
            if (part.role() == Role.HOLDING) {
                holds.add(0, part);
                continue;
            }
            if (!parts.isEmpty()) {
                StackPart caller = parts.get(0);
                boolean next = part.depth() == caller.depth() + 1;
                if (caller.role() != Role.CALLING) {
                    break;
                }
                if (part.depth() == caller.depth() || (next && !("node " + part.node()).equals(caller.callee()))) {
                    continue;
                }
            }
            place(holds);
            parts.add(0, part);
        }
        place(holds);
    }

    /** Gives the monitors that are held on other nodes, latest first, to the blocks of the innermost part so far. */
    private void place(List<StackPart> holds) {
        List<DumpFrame> frames = parts.isEmpty() ? List.of() : parts.get(0).frames();
        long blocks = frames.stream()
                .flatMap(frame -> frame.locked().stream())
                .filter(DumpLock::isPlaceholder)
                .count();
        long framesWithBlocks = frames.stream()
                .filter(frame -> frame.locked().stream().anyMatch(DumpLock::isPlaceholder))
                .count();
        // Each node knows the order of its own holds, but none knows the order between nodes.
        boolean certain = blocks == holds.size()
                && (framesWithBlocks == 1
                        || holds.stream().map(StackPart::node).distinct().count() == 1);
        List<DumpFrame> placed = new ArrayList<>();
        for (DumpFrame frame : frames) {
            List<DumpLock> locks = new ArrayList<>();
            for (DumpLock lock : frame.locked()) {
                if (!lock.isPlaceholder()) {
                    locks.add(lock);
                } else if (certain) {
                    locks.addAll(holds.remove(0).held());
                }
            }
            placed.add(frame.locking(locks));
        }
        if (!parts.isEmpty()) {
            parts.set(0, parts.get(0).with(placed));
        }
        holds.forEach(hold -> held.addAll(hold.held()));
        holds.clear();
    }

    private void dropHandles() {
        DumpFrame callee = null;
        for (int i = 0; i < parts.size(); i++) {
            List<DumpFrame> kept = new ArrayList<>();
            for (DumpFrame frame : parts.get(i).frames()) {
                if (callee == null || !frame.isHandleOf(callee)) {
                    kept.add(frame);
                    callee = frame;
                } else if (kept.isEmpty()) {
                    held.addAll(frame.locked());
                } else {
                    kept.add(kept.remove(kept.size() - 1).alsoLocking(frame.locked()));
                }
            }
            parts.set(i, parts.get(i).with(kept));
        }
    }

    /** Whether it is where {@link #innermost} is, and not on its way to or from another node. */
    boolean isSeen() {
        return !parts.isEmpty() && parts.get(0).role() == Role.RUNNING;
    }

    @Nullable
    ThreadWait awaited() {
        ThreadWait own = isSeen() ? innermost.awaited() : null;
        // A fold or a serialization hook can wait for a lock inside a team's operation.
        return own != null ? own : inTeam;
    }

    /** Whether it is the program's, or is busy for the program. */
    boolean isOfInterest() {
        if (origin != null && origin.kind() != ThreadSample.Kind.BACKGROUND) {
            return true;
        }
        return parts.stream()
                        .flatMap(part -> part.frames().stream())
                        .anyMatch(frame -> frame.owner() != DumpFrame.Owner.JDK)
                || (origin == null && (!held.isEmpty() || awaited() != null));
    }

    /** As in {@code "main" of node 0}. */
    String title() {
        return origin == null
                ? "an unknown thread (" + innermost.logicalThread() + ")"
                : "\"" + origin.name() + "\" of node " + origin.node();
    }
}
