package karmi.rmi.internal.dgc;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/** The stubs that this JVM has for one server's objects, and what the server has yet to hear of them. Not thread-safe. */
final class HeldStubs<R extends RemoteReference> {
    /** The arguments of {@link LeaseService#report}. */
    @SuppressWarnings("ArrayRecordComponent") // They go straight into a call.
    record Report(boolean whole, long[] objects, boolean[] held, int[] arrived) {}

    private static final class Held<R extends RemoteReference> extends WeakReference<R> {
        final long number;
        int arrived;
        boolean changed;

        Held(R ref, ReferenceQueue<R> queue) {
            super(ref, queue);
            number = ref.objectNumber();
        }
    }

    final ReferenceQueue<R> collected = new ReferenceQueue<>();
    private final Map<Long, Held<R>> byNumber = new HashMap<>();
    private final Set<Long> changed = new HashSet<>();

    /** The stubs that were passed on lately. They are kept until their receivers have had time to report them. */
    private Set<R> passedOn = new HashSet<>();

    private Set<R> passedOnEarlier = new HashSet<>();

    @Nullable
    R find(long number) {
        Held<R> held = byNumber.get(number);
        return held == null ? null : held.get();
    }

    /** Notes a stub that has arrived, and returns the one to use, which may have come earlier. */
    R add(R ref, boolean fromServer) {
        Held<R> held = byNumber.get(ref.objectNumber());
        R known = held == null ? null : held.get();
        if (held == null || known == null) {
            int arrived = held == null ? 0 : held.arrived;
            held = new Held<>(ref, collected);
            held.arrived = arrived;
            byNumber.put(held.number, held);
            note(held);
        }
        if (fromServer) {
            held.arrived++;
            note(held);
        }
        return known != null ? known : ref;
    }

    private void note(Held<?> held) {
        if (!held.changed) {
            held.changed = true;
            changed.add(held.number);
        }
    }

    void noteCollected(Reference<?> dead) {
        if (dead instanceof Held<?> held && byNumber.get(held.number) == held) {
            note(held);
        }
    }

    void keep(R ref) {
        passedOn.add(ref);
    }

    boolean keepsAny() {
        return !passedOn.isEmpty() || !passedOnEarlier.isEmpty();
    }

    /** Lets go of the stubs that were passed on before the last time that this was called. */
    void age() {
        passedOnEarlier = passedOn;
        passedOn = new HashSet<>();
    }

    boolean hasNews() {
        return !changed.isEmpty();
    }

    boolean isEmpty() {
        return byNumber.isEmpty();
    }

    /** The news, or everything. It then counts as told. */
    Report report(boolean whole) {
        List<Long> numbers = new ArrayList<>(whole ? byNumber.keySet() : changed);
        changed.clear();
        int count = numbers.size();
        Report report = new Report(whole, new long[count], new boolean[count], new int[count]);
        for (int i = 0; i < count; i++) {
            Held<R> held = Objects.requireNonNull(byNumber.get(numbers.get(i)));
            report.objects[i] = held.number;
            report.held[i] = !held.refersTo(null);
            report.arrived[i] = held.arrived;
            held.arrived = 0;
            held.changed = false;
            if (!report.held[i]) {
                byNumber.remove(held.number);
            }
        }
        return report;
    }
}
