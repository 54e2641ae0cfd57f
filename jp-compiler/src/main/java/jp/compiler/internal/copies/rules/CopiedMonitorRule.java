package jp.compiler.internal.copies.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import jp.compiler.internal.copies.heap.AbstractValue;
import jp.compiler.internal.copies.heap.CopyEvent;
import jp.compiler.internal.copies.heap.CopyFinding;
import jp.compiler.internal.copies.heap.SharedArrayTracker;
import jp.compiler.internal.copies.heap.SimulatedObject;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.SourceSite;
import jp.compiler.internal.copies.heap.Timeline;
import jp.compiler.internal.text.DifferenceWarning;

/** Finds the threads that synchronize on different copies of one object. */
public final class CopiedMonitorRule {
    public enum Use {
        /** A {@code synchronized} statement on another object. */
        LOCK,
        /** On {@code this}, while remote objects are used. */
        OWN_LOCK,
        /** {@code wait}, {@code notify}, or any operation of a lock, latch or the like. */
        SIGNAL
    }

    private record Event(SimulatedObject version, SourceSite site, Use use, SimulatedThread thread) {}

    private final Timeline timeline;
    private final StaticVariableRule statics;
    private final Map<SimulatedObject, Set<Event>> events = new LinkedHashMap<>();

    public CopiedMonitorRule(Timeline timeline, StaticVariableRule statics) {
        this.timeline = timeline;
        this.statics = statics;
    }

    public void use(Set<AbstractValue> monitors, SourceSite site, Use use) {
        for (SimulatedObject monitor : AbstractValue.objects(monitors)) {
            monitor.staticVariables.forEach(statics::locked);
            if (monitor.isCopied()) {
                events.computeIfAbsent(monitor.original, unused -> new LinkedHashSet<>())
                        .add(new Event(monitor, site, use, timeline.thread));
            }
        }
    }

    public void holding(Runnable code) {
        atomically(() -> {
            code.run();
            return Set.of();
        });
    }

    /** Runs code whose reads are meant to see what other threads write at any time. */
    public Set<AbstractValue> atomically(Supplier<Set<AbstractValue>> code) {
        SimulatedThread thread = timeline.thread;
        timeline.synchronize();
        thread.locksHeld++;
        Set<AbstractValue> result = code.get();
        thread.locksHeld--;
        return result;
    }

    public List<CopyFinding> findings(SharedArrayTracker sharing) {
        List<CopyFinding> findings = new ArrayList<>();
        events.forEach((original, all) -> {
            for (Event event : all) {
                List<SimulatedObject> copies = event.version.copiesSince(original);
                SimulatedObject first = copies.stream()
                        .filter(CopiedMonitorRule::leavesOneBehind)
                        .findFirst()
                        .orElse(null);
                if (first != null && needsTheOriginal(event, all)) {
                    findings.add(finding(first, event.site)
                            .causedBy(copies)
                            .endedByMarking(sharing.variableToMark(original)));
                } else if (copies.isEmpty() && event.use == Use.SIGNAL) {
                    copyThatMissesSignals(original).ifPresent(copy -> findings.add(finding(copy, event.site)));
                }
            }
        });
        return findings;
    }

    /** An object that is only a monitor is of no other use to the receiver of a copy. */
    private static Optional<SimulatedObject> copyThatMissesSignals(SimulatedObject original) {
        return Optional.ofNullable(original.firstCopy())
                .filter(copy -> isPlainObject(copy) && copy.madeBy().receiver != null && !copy.isPart());
    }

    private static boolean isPlainObject(SimulatedObject object) {
        return object.isExact && object.type.toString().equals("java.lang.Object");
    }

    private static boolean leavesOneBehind(SimulatedObject version) {
        CopyEvent copy = version.madeBy();
        return copy.receiver == null
                ? version.isHeldElsewhere()
                : !copy.isThreadLocal && !(copy.isMadeForCall && !version.isPart());
    }

    private static boolean needsTheOriginal(Event event, Set<Event> all) {
        boolean meetsAnother = all.stream()
                .anyMatch(other ->
                        other.version != event.version && (other.thread != event.thread || event.use == Use.SIGNAL));
        SimulatedObject version = event.version;
        boolean mayMeetAnother = !version.isExact || (!version.isPart() && isPlainObject(version));
        return meetsAnother || (event.use != Use.OWN_LOCK && mayMeetAnother);
    }

    private static CopyFinding finding(SimulatedObject version, SourceSite use) {
        CopyEvent copy = version.madeBy();
        if (copy.receiver == null) {
            return CopyFinding.of(use, DifferenceWarning.LOCKED_COPY, copy.name());
        }
        return version.isCaptured()
                ? CopyFinding.of(copy.site, DifferenceWarning.CAPTURED_LOCK, use)
                : CopyFinding.of(copy.site, DifferenceWarning.COPIED_MONITOR, copy.receiver, copy.site.quote());
    }
}
