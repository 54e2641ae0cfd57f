package karmi.serial.internal.assembly;

import java.util.Objects;
import java.util.PriorityQueue;
import karmi.serial.CopyException;
import karmi.serial.internal.assembly.Placeholder.Lost;
import karmi.serial.internal.assembly.Placeholder.Pending;
import karmi.serial.internal.model.SerialField;
import karmi.serial.internal.wire.CopyFailures;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a graph under construction, and the way to the work on them that has to wait. Null at a handle means
 * that its object is still to be constructed.
 */
public final class GraphAssembly extends HandleTable {
    /**
     * Rises whenever something is left incomplete, or may have been met in that state. Code that looks at a value can
     * run at once if this did not change while the value was built.
     */
    public int deferrals;

    /** Whether an object was met twice. If not, there is no cycle, and children are complete before their parents. */
    boolean shared;

    /** How many of the values being read may be given up. */
    public int tolerance;

    /** Inside such a value, the handle of the object whose children are being read. */
    public int holder = FailureTracker.NONE;

    /** How many of the program's reading hooks are running inside each other. */
    public int hookDepth;

    /** The message's filter. A local copy has none. */
    public @Nullable MessageFilter messageFilter;

    private @Nullable DeferredWork deferredWork;
    private @Nullable CopyException tolerated;
    private @Nullable FailureTracker failures;

    /** Sets or changes the object at a handle. */
    public @Nullable Object define(int handle, @Nullable Object value) {
        @Nullable Object[] objects = tail;
        int index = handle - start;
        if (index >= 0 && objects[index] == null && value != null) {
            objects[index] = value;
        } else {
            redefine(handle, value);
        }
        return value;
    }

    /** Like {@link #define}, for what an object of this class has resolved to. */
    public @Nullable Object defineResolved(int handle, Class<?> type, @Nullable Object value) {
        if (messageFilter != null && value != null && value.getClass() != type) {
            messageFilter.checkResolved(value);
        }
        return define(handle, value);
    }

    private void redefine(int handle, @Nullable Object value) {
        Object before = get(handle);
        if (!(before instanceof Lost)) {
            set(handle, value == null ? Placeholder.NULL : value);
        }
        if (before instanceof Pending pending) {
            deferredWork().resolve(pending, value);
        }
    }

    public @Nullable Object lookUp(int handle) {
        if (handle < 0 || handle >= count()) {
            throw CopyFailures.corrupt("it refers to object " + handle + " of " + count());
        }
        Object value = get(handle);
        if (!(value instanceof String)) {
            shared = true;
            noteHeld(handle);
            if (deferredWork != null && deferredWork.isBusy()) {
                deferrals++;
            }
        }
        return value == null || value instanceof Placeholder ? lookUpUnfinished(handle) : value;
    }

    private @Nullable Object lookUpUnfinished(int handle) {
        if (get(handle) == Placeholder.NULL) {
            return null;
        }
        if (get(handle) instanceof Lost lost) {
            return fail(lost.reason);
        }
        Pending pending = pendingAt(handle);
        if (pending.early == null) {
            return pending;
        }
        pending.earlyWasUsed = true;
        return pending.early;
    }

    /** Stands for the object of a reserved handle. */
    public Pending pendingAt(int handle) {
        if (get(handle) instanceof Pending pending) {
            return pending;
        }
        Pending pending = new Pending();
        set(handle, pending);
        return pending;
    }

    /** Gives the deferred work to code that is about to leave something in it. */
    public DeferredWork defer() {
        deferrals++;
        return deferredWork();
    }

    public DeferredWork deferredWork() {
        if (deferredWork == null) {
            deferredWork = new DeferredWork(this);
        }
        return deferredWork;
    }

    public boolean hasGap(@Nullable Object holder) {
        return deferredWork != null && deferredWork.hasGap(holder);
    }

    /** Sets a field now, or once a pending value exists. */
    public void setWhenBuilt(SerialField field, Object holder, @Nullable Object value) {
        Object current = current(value);
        if (current instanceof Pending pending) {
            defer().awaitField(pending, holder, field);
        } else {
            field.set(holder, current);
        }
    }

    /** Does the waiting work that can be done, if any arose since the mark, and gives what the value has become. */
    public @Nullable Object settle(@Nullable Object value, int mark) {
        if (deferrals != mark && deferredWork != null) {
            deferredWork.advance();
            deferredWork.retrySince(mark);
            // The JDK's wrappers keep the collection that they are given, but its blocking queue copies from it.
            if (current(value) instanceof PriorityQueue<?> queue) {
                requireFilled(queue);
            }
        }
        return current(value);
    }

    /** Fails if a hook is about to get a collection that lacks its elements because their keys are incomplete. */
    public void requireFilled(@Nullable Object value) {
        CopyException reason = deferredWork == null ? null : deferredWork.whyUnfilled(value);
        if (reason != null) {
            fail(CopyFailures.neededUnfilled(reason));
        }
    }

    /** Gives a value that cannot wait any longer, to an object of the given class. */
    public @Nullable Object demand(@Nullable Object value, Class<?> user) {
        if (current(value) instanceof Pending) {
            deferredWork().force();
            if (current(value) instanceof Pending) {
                return fail(CopyFailures.unbuildableCycle(user));
            }
        }
        return current(value);
    }

    /** Does all waiting work, at the end of a root. */
    public @Nullable Object complete(@Nullable Object root) {
        if (deferredWork != null) {
            deferredWork.complete();
            deferredWork = null;
        }
        if (root instanceof Pending pending) {
            if (!pending.resolved) {
                throw CopyFailures.corrupt("an object is made of itself");
            }
            return pending.value;
        }
        return root;
    }

    public static @Nullable Object current(@Nullable Object value) {
        return value instanceof Pending pending && pending.resolved ? pending.value : value;
    }

    /** Hands the waiting work to an assembly of its own, so that this one can take the next message. */
    public @Nullable DeferredWork detachDeferredWork() {
        DeferredWork left = deferredWork;
        if (left != null) {
            GraphAssembly successor = new GraphAssembly();
            shareWith(successor);
            successor.shared = shared;
            successor.messageFilter = messageFilter;
            successor.deferredWork = left;
            left.moveTo(successor);
        }
        return left;
    }

    @Override
    public void clear() {
        super.clear();
        deferredWork = null;
        shared = false;
        tolerance = 0;
        hookDepth = 0;
        holder = FailureTracker.NONE;
        tolerated = null;
        failures = null;
    }

    /** Reports a failure after which reading can go on. Throws it, unless the value in hand may be given up. */
    public @Nullable Object fail(CopyException failure) {
        if (tolerance == 0) {
            throw failure;
        }
        if (tolerated == null) {
            tolerated = failure;
        }
        noteHeld(FailureTracker.NONE);
        return null;
    }

    /** Fails, and marks the handle's object as lost. */
    public @Nullable Object lose(int handle, CopyException failure) {
        int outer = holder;
        holder = handle;
        fail(failure);
        holder = outer;
        markLost(handle, failure);
        return null;
    }

    private void markLost(int handle, CopyException failure) {
        define(handle, null);
        set(handle, new Lost(failure));
    }

    /** Notes that the object being read refers to a handle. */
    public void noteHeld(int handle) {
        if (failures != null) {
            failures.note(holder, handle);
        }
    }

    public boolean isTolerating() {
        return tolerance > 0;
    }

    /** The state outside a value that may be given up. */
    public record Outside(@Nullable CopyException tolerated, int holder, int firstHandle, int firstEdge) {}

    /** Starts a value that may be given up. Pass the result to {@link #endTolerating}. */
    public Outside beginTolerating() {
        if (failures == null) {
            failures = new FailureTracker();
        }
        Outside outside = new Outside(tolerated, holder, count(), failures.mark());
        tolerated = null;
        holder = FailureTracker.NONE;
        tolerance++;
        return outside;
    }

    /** Returns whether the value is intact. If not, whatever in it leads to a wrong null is marked as lost. */
    public boolean endTolerating(Outside outside) {
        CopyException failure = tolerated;
        tolerated = outside.tolerated;
        holder = outside.holder;
        tolerance--;
        if (failure != null) {
            Objects.requireNonNull(failures).spread(outside.firstEdge, handle -> {
                // An exception arrives whatever it holds.
                boolean affected = handle >= outside.firstHandle && !(get(handle) instanceof Throwable);
                if (affected) {
                    markLost(handle, failure);
                }
                return affected;
            });
        }
        return failure == null;
    }
}
