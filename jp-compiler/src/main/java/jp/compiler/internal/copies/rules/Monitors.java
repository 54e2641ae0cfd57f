package jp.compiler.internal.copies.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import jp.compiler.internal.copies.heap.Copy;
import jp.compiler.internal.copies.heap.Finding;
import jp.compiler.internal.copies.heap.Instance;
import jp.compiler.internal.copies.heap.SimulatedThread;
import jp.compiler.internal.copies.heap.Site;
import jp.compiler.internal.copies.heap.Timeline;
import jp.compiler.internal.copies.heap.Value;
import jp.compiler.internal.text.Difference;

/** Finds the threads that synchronize on different copies of one object. */
public final class Monitors {
    public enum Use {
        /** A {@code synchronized} statement on another object. */
        LOCK,
        /** On {@code this}, while remote objects are used. */
        OWN_LOCK,
        /** {@code wait}, {@code notify}, or any operation of a lock, latch or the like. */
        SIGNAL
    }

    private record Event(Instance version, Site site, Use use, SimulatedThread thread) {}

    private final Timeline timeline;
    private final StaticVariables statics;
    private final Map<Instance, Set<Event>> events = new LinkedHashMap<>();

    public Monitors(Timeline timeline, StaticVariables statics) {
        this.timeline = timeline;
        this.statics = statics;
    }

    public void use(Set<Value> monitors, Site site, Use use) {
        for (Instance monitor : Value.objects(monitors)) {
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
    public Set<Value> atomically(Supplier<Set<Value>> code) {
        SimulatedThread thread = timeline.thread;
        timeline.synchronize();
        thread.locksHeld++;
        Set<Value> result = code.get();
        thread.locksHeld--;
        return result;
    }

    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        events.forEach((original, all) -> {
            for (Event event : all) {
                List<Instance> copies = event.version.copiesSince(original);
                Instance first = copies.stream()
                        .filter(Monitors::leavesOneBehind)
                        .findFirst()
                        .orElse(null);
                if (first != null && needsTheOriginal(event, all)) {
                    findings.add(finding(first, event.site).causedBy(copies));
                } else if (copies.isEmpty() && event.use == Use.SIGNAL) {
                    copyThatMissesSignals(original).ifPresent(copy -> findings.add(finding(copy, event.site)));
                }
            }
        });
        return findings;
    }

    /** An object that is only a monitor is of no other use to the receiver of a copy. */
    private static Optional<Instance> copyThatMissesSignals(Instance original) {
        return Optional.ofNullable(original.firstCopy())
                .filter(copy -> isPlainObject(copy) && copy.madeBy().receiver != null && !copy.isPart());
    }

    private static boolean isPlainObject(Instance object) {
        return object.isExact && object.type.toString().equals("java.lang.Object");
    }

    private static boolean leavesOneBehind(Instance version) {
        Copy copy = version.madeBy();
        return copy.receiver == null
                ? version.isHeldElsewhere()
                : !copy.isThreadLocal && !(copy.isMadeForCall && !version.isPart());
    }

    private static boolean needsTheOriginal(Event event, Set<Event> all) {
        boolean meetsAnother = all.stream()
                .anyMatch(other ->
                        other.version != event.version && (other.thread != event.thread || event.use == Use.SIGNAL));
        Instance version = event.version;
        boolean mayMeetAnother = !version.isExact || (!version.isPart() && isPlainObject(version));
        return meetsAnother || (event.use != Use.OWN_LOCK && mayMeetAnother);
    }

    private static Finding finding(Instance version, Site use) {
        Copy copy = version.madeBy();
        if (copy.receiver == null) {
            return Finding.of(use, Difference.LOCKED_COPY, copy.name());
        }
        return version.isCaptured()
                ? Finding.of(copy.site, Difference.CAPTURED_LOCK, use)
                : Finding.of(copy.site, Difference.COPIED_MONITOR, copy.receiver, copy.site.quote());
    }
}
