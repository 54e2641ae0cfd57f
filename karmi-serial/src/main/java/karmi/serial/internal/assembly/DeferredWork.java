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
 * <p>Objects are assembled in the order in which their last part arrived, which is right wherever there is no cycle. In a
 * cycle, an object waits for pending parts, and prefers to wait for arrays and collections among its parts that have a
 * gap. Hashing can still come too early there, so it is retried if it fails, and checked at the end. Nothing here recurses.
 */
public final class DeferredWork {
    /** Repairing one collection can change the hash of a key in another. */
    private static final int REPAIR_ROUNDS = 3;

    private static final class Gap {
        final List<PartialObject> waiting = new ArrayList<>(1);
        int holes;
    }

    private record Validation(ObjectInputValidation callback, int priority) {}

    private final List<PartialObject> partials = new ArrayList<>();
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

    void moveTo(GraphAssembly successor) {
        assembly = successor;
    }

    boolean isBusy() {
        return unfinished > 0 || !gaps.isEmpty();
    }

    boolean hasGap(@Nullable Object holder) {
        return !gaps.isEmpty() && gaps.containsKey(holder);
    }

    public void add(PartialObject partial) {
        partials.add(partial);
        unfinished++;
    }

    public void addValidation(ObjectInputValidation callback, int priority) {
        validations.add(new Validation(callback, priority));
    }

    public void awaitPart(Pending pending, PartialObject partial, int index) {
        partial.parts[index] = pending;
        partial.missing++;
        pending.waiters.add(value -> {
            partial.parts[index] = value;
            if (--partial.missing == 0 && partial.due) {
                ready.add(partial);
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

    void awaitField(Pending pending, Object holder, SerialField field) {
        pending.waiters.add(value -> field.set(holder, value));
    }

    void resolve(Pending pending, @Nullable Object value) {
        pending.resolved = true;
        pending.value = value;
        for (Waiter waiter : pending.waiters) {
            waiter.accept(value);
        }
    }

    /** Assembles every object that need not wait. */
    void advance() {
        runReady();
        while (next < partials.size()) {
            PartialObject partial = partials.get(next++);
            partial.due = true;
            attempt(partial);
            if (!partial.done && partial.shell != null) {
                openGap(partial.shell);
            }
            runReady();
        }
    }

    /** Tries again the failed objects that began since a mark, as their keys may be complete by now. */
    void retrySince(int mark) {
        if (failed.isEmpty()) {
            return;
        }
        Deque<PartialObject> recent = new ArrayDeque<>();
        while (!failed.isEmpty() && failed.getLast().mark >= mark) {
            recent.addFirst(failed.removeLast());
        }
        for (PartialObject partial : recent) {
            if (!partial.done) {
                run(partial, true);
                runReady();
            }
        }
    }

    /** Gives the reason if the value is a collection that could not be filled, and still cannot. */
    @Nullable
    CopyException whyUnfilled(@Nullable Object value) {
        PartialObject partial = unfilled.isEmpty() ? null : unfilled.get(value);
        if (partial == null) {
            return null;
        }
        run(partial, true);
        runReady();
        return partial.done ? null : partial.failure;
    }

    /** Also assembles the objects that would have preferred to wait. */
    void force() {
        advance();
        while (!failed.isEmpty() || !waitingForGap.isEmpty()) {
            PartialObject partial = failed.isEmpty() ? waitingForGap.remove() : failed.remove();
            if (!partial.done) {
                run(partial, !partial.failedOnce);
                runReady();
            }
        }
    }

    public void complete() {
        force();
        for (PartialObject partial : partials) {
            if (!partial.done) {
                throw CopyFailures.unbuildableCycle(partial.assembler.type());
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
        for (PartialObject partial = ready.poll(); partial != null; partial = ready.poll()) {
            attempt(partial);
        }
    }

    private void attempt(PartialObject partial) {
        if (partial.done || partial.missing > 0) {
            return;
        }
        for (;
                !gaps.isEmpty() && !partial.assembler.isContainer() && partial.scanned < partial.parts.length;
                partial.scanned++) {
            Gap gap = gaps.get(partial.parts[partial.scanned]);
            if (gap != null) {
                gap.waiting.add(partial);
                waitingForGap.add(partial);
                return;
            }
        }
        run(partial, !partial.failedOnce);
    }

    private void run(PartialObject partial, boolean mayRetry) {
        try {
            partial.assembler.assemble(assembly, partial);
        } catch (CopyException e) {
            if (assembly.shared && mayRetry && partial.assembler.comparesParts(partial.parts)) {
                partial.failedOnce = true;
                partial.failure = e;
                failed.add(partial);
                if (partial.shell != null) {
                    unfilled.put(partial.shell, partial);
                }
                return;
            }
            assembly.lose(partial.handle, e);
        }
        partial.done = true;
        unfinished--;
        if (partial.failedOnce) {
            unfilled.remove(partial.shell);
        }
        if (partial.shell != null && hasGap(partial.shell)) {
            closeGap(partial.shell);
        }
    }

    private void repair() {
        for (int round = 0; round < REPAIR_ROUNDS; round++) {
            boolean changed = false;
            for (PartialObject partial : partials) {
                try {
                    changed |= partial.assembler.repair(partial);
                } catch (CopyException e) {
                    throw e;
                } catch (RuntimeException | StackOverflowError e) {
                    throw CopyFailures.hookFailed("Filling", partial.assembler.type(), e);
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
