package karmi.serial.internal.assembly;

import java.io.InvalidObjectException;
import java.io.ObjectInputValidation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.Placeholder.Pending;
import karmi.serial.internal.assembly.Placeholder.Waiter;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/**
 * The work on a graph that has to wait: filling a hashed or sorted collection until its keys are complete, and
 * constructing a record or the like until what it holds is.
 *
 * <p>Builds run in the order in which their last part arrived, which is right wherever there is no cycle. In a cycle, a
 * build waits for pending parts, and prefers to wait for arrays and collections among its parts that have a gap. Hashing
 * can still come too early there, so it is retried if it fails, and checked at the end. Nothing here recurses.
 */
public final class DeferredWork {
    /** Repairing one collection can change the hash of a key in another. */
    private static final int REPAIR_ROUNDS = 3;

    private static final class Gap {
        final List<PartialObject> waiting = new ArrayList<>(1);
        int holes;
    }

    private record Validation(ObjectInputValidation callback, int priority) {}

    private final List<PartialObject> builds = new ArrayList<>();
    private final Deque<PartialObject> ready = new ArrayDeque<>();
    private final Deque<PartialObject> waitingForGap = new ArrayDeque<>();
    private final Deque<PartialObject> failed = new ArrayDeque<>();
    private final IdentityHashMap<Object, Gap> gaps = new IdentityHashMap<>();
    private final IdentityHashMap<Object, PartialObject> unfilled = new IdentityHashMap<>(2);
    private final List<Validation> validations = new ArrayList<>();
    private GraphAssembly assembly;
    private int next;
    private int unfinished;

    DeferredWork(GraphAssembly assembly) {
        this.assembly = assembly;
    }

    void moveTo(GraphAssembly heir) {
        assembly = heir;
    }

    boolean isBusy() {
        return unfinished > 0 || !gaps.isEmpty();
    }

    boolean hasGap(@Nullable Object holder) {
        return !gaps.isEmpty() && gaps.containsKey(holder);
    }

    public void add(PartialObject build) {
        builds.add(build);
        unfinished++;
    }

    public void addValidation(ObjectInputValidation callback, int priority) {
        validations.add(new Validation(callback, priority));
    }

    public void awaitPart(Pending pending, PartialObject build, int index) {
        build.parts[index] = pending;
        build.missing++;
        pending.waiters.add(value -> {
            build.parts[index] = value;
            if (--build.missing == 0 && build.due) {
                ready.add(build);
            }
        });
    }

    public void awaitElement(Pending pending, @Nullable Object[] array, int index) {
        openGap(array);
        pending.waiters.add(value -> {
            array[index] = value;
            closeGap(array);
        });
    }

    public void awaitField(Pending pending, Object holder, SerialField field) {
        pending.waiters.add(value -> field.set(holder, value));
    }

    void resolve(Pending pending, @Nullable Object value) {
        pending.resolved = true;
        pending.value = value;
        for (Waiter waiter : pending.waiters) {
            waiter.accept(value);
        }
    }

    /** Runs every build that need not wait. */
    void advance() {
        runReady();
        while (next < builds.size()) {
            PartialObject build = builds.get(next++);
            build.due = true;
            attempt(build);
            if (!build.done && build.shell != null) {
                openGap(build.shell);
            }
            runReady();
        }
    }

    /** Tries again the failed builds that began since a mark, as their keys may be complete by now. */
    void retrySince(int mark) {
        if (failed.isEmpty()) {
            return;
        }
        Deque<PartialObject> recent = new ArrayDeque<>();
        while (!failed.isEmpty() && failed.getLast().mark >= mark) {
            recent.addFirst(failed.removeLast());
        }
        for (PartialObject build : recent) {
            if (!build.done) {
                run(build, true);
                runReady();
            }
        }
    }

    /** Gives the reason if the value is a collection that could not be filled, and still cannot. */
    @Nullable
    CopyException whyUnfilled(@Nullable Object value) {
        PartialObject build = unfilled.isEmpty() ? null : unfilled.get(value);
        if (build == null) {
            return null;
        }
        run(build, true);
        runReady();
        return build.done ? null : build.failure;
    }

    /** Also runs the builds that would have preferred to wait. */
    void force() {
        advance();
        while (!failed.isEmpty() || !waitingForGap.isEmpty()) {
            PartialObject build = failed.isEmpty() ? waitingForGap.remove() : failed.remove();
            if (!build.done) {
                run(build, !build.failedOnce);
                runReady();
            }
        }
    }

    public void complete() {
        force();
        for (PartialObject build : builds) {
            if (!build.done) {
                throw CopyFailures.unbuildableCycle(build.assembler.type());
            }
        }
        if (assembly.shared) {
            repair();
        }
        if (!validations.isEmpty()) {
            validate();
        }
    }

    private void runReady() {
        for (PartialObject build = ready.poll(); build != null; build = ready.poll()) {
            attempt(build);
        }
    }

    private void attempt(PartialObject build) {
        if (build.done || build.missing > 0) {
            return;
        }
        for (; !gaps.isEmpty() && !build.assembler.isContainer() && build.scanned < build.parts.length; build.scanned++) {
            Gap gap = gaps.get(build.parts[build.scanned]);
            if (gap != null) {
                gap.waiting.add(build);
                waitingForGap.add(build);
                return;
            }
        }
        run(build, !build.failedOnce);
    }

    private void run(PartialObject build, boolean mayRetry) {
        try {
            build.assembler.assemble(assembly, build);
        } catch (CopyException e) {
            if (assembly.shared && mayRetry && build.assembler.comparesParts(build.parts)) {
                build.failedOnce = true;
                build.failure = e;
                failed.add(build);
                if (build.shell != null) {
                    unfilled.put(build.shell, build);
                }
                return;
            }
            assembly.lose(build.handle, e);
        }
        build.done = true;
        unfinished--;
        if (build.failedOnce) {
            unfilled.remove(build.shell);
        }
        if (build.shell != null && hasGap(build.shell)) {
            closeGap(build.shell);
        }
    }

    private void repair() {
        for (int round = 0; round < REPAIR_ROUNDS; round++) {
            boolean changed = false;
            for (PartialObject build : builds) {
                try {
                    changed |= build.assembler.repair(build);
                } catch (CopyException e) {
                    throw e;
                } catch (RuntimeException | StackOverflowError e) {
                    throw CopyFailures.hookFailed("Filling", build.assembler.type(), e);
                }
            }
            if (!changed) {
                return;
            }
        }
    }

    /** Higher priorities first and, as in the JDK, the later of two equal ones. */
    private void validate() {
        Collections.reverse(validations);
        validations.sort(Comparator.comparingInt(Validation::priority).reversed());
        for (Validation validation : validations) {
            try {
                validation.callback.validateObject();
            } catch (InvalidObjectException | RuntimeException e) {
                throw CopyFailures.hookFailed("Validating", validation.callback.getClass(), e);
            }
        }
    }

    private void openGap(Object holder) {
        gaps.computeIfAbsent(holder, key -> new Gap()).holes++;
    }

    private void closeGap(Object holder) {
        Gap gap = Objects.requireNonNull(gaps.get(holder));
        if (--gap.holes == 0) {
            gaps.remove(holder);
            ready.addAll(gap.waiting);
        }
    }
}
