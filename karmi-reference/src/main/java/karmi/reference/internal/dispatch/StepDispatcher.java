package karmi.reference.internal.dispatch;

import karmi.reference.Skeleton;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.MemoryContext;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.transport.CallException;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Serves the calls that one request holds, one at a time. Each enters its target and finds its skeleton as a single call
 * would. Plans and scripts differ only in how they name a call, and in what they make of one that cannot run.
 */
public abstract class StepDispatcher {
    public final MemoryContext context = new MemoryContext();

    protected final ServerCall request;

    private @Nullable GuardedTarget entered;
    private @Nullable Object target;

    protected StepDispatcher(ServerContext request) {
        this.request = (ServerCall) request;
    }

    /** Gives what the current step runs on this target, or null if its caller must make it as a single call. */
    protected abstract @Nullable Skeleton skeletonFor(@Nullable Object target);

    /** The object that was entered last. */
    protected final @Nullable Object target() {
        return target;
    }

    /**
     * Enters an object or its {@link GuardedTarget}, and throws what that does. Returns false if there is no object.
     * Otherwise {@link #leave} must follow.
     */
    protected final boolean enterTarget(@Nullable Object entry) {
        request.forgetTargetsFilter();
        GuardedTarget reading = entry instanceof GuardedTarget guarded ? guarded.forReading() : null;
        if (reading == null || !enterToRead(reading)) {
            enterBy(entry);
        }
        if (request.hasBypassedJvmFilter()) {
            leave();
            throw new CallException(
                    CallException.Reason.REFUSED, false, "The arguments have not passed the JVM's filter", null);
        }
        return target != null;
    }

    /** For a step without a target. */
    protected final void enterNoTarget() {
        target = null;
    }

    /** Only the target's class tells which skeleton runs, and so whether the step reads. If not, it leaves again. */
    private boolean enterToRead(GuardedTarget reading) {
        enterBy(reading);
        boolean reads = false;
        try {
            reads = ReadOnlySkeleton.is(skeletonFor(target));
        } catch (RuntimeException | LinkageError ignored) {
            // The step's own look-up finds the same.
        } finally {
            if (!reads) {
                leave();
            }
        }
        return reads;
    }

    private void enterBy(@Nullable Object entry) {
        if (entry instanceof GuardedTarget guarded) {
            target = guarded.enter();
            entered = guarded;
        } else {
            target = entry;
        }
    }

    /** Does nothing if no target is entered. */
    public final void leave() {
        GuardedTarget guarded = entered;
        if (guarded != null) {
            entered = null;
            guarded.leave();
        }
    }
}
