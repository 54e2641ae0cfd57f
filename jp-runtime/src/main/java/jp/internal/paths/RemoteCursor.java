package jp.internal.paths;

import java.util.Objects;
import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RuntimeOperation;
import jp.internal.recovery.HeldResources;
import jp.lang.RemoteError;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.reference.spi.GuardedTarget;
import org.jspecify.annotations.Nullable;

/**
 * Refers to a value in the middle of a path on another node, while the caller evaluates an operand that has side
 * effects. The path's last step frees the value. If an exception keeps that step from running, {@link #release} does.
 */
public final class RemoteCursor {
    /** What the owner exports. The value's remote object cannot move while it is exported, or a step is using it. */
    public static final class Held implements GuardedTarget {
        final Job job;
        final Object value;
        public final @Nullable Handle owner;
        volatile long number;

        Held(Job job, Object value, @Nullable Handle owner) {
            this.job = job;
            this.value = value;
            this.owner = owner;
        }

        @Override
        public Object enter() {
            if (owner != null) {
                ObjectGuard.stay(owner);
            }
            return this;
        }

        @Override
        public void leave() {
            if (owner != null) {
                ObjectGuard.leave(owner);
            }
        }

        void free() {
            if (job.endpoint().unexport(number)) {
                HeldResources.remove(job, this, -1);
                leave();
            }
        }
    }

    private static final class Remote {
        static final RuntimeOperation RELEASE = RuntimeOperation.ofStatic(Remote.class, "release", args -> {
            if (args.job().endpoint().find((Long) args.get(0)) instanceof Held held) {
                held.free();
            }
            return null;
        });
    }

    private final RemoteReference held;
    private boolean spent;

    /** Takes over a number, given any reference to the node that gave it out. */
    public RemoteCursor(RemoteReference owner, long number) {
        held = owner.peer().reference(number);
    }

    public RemoteReference reference() {
        return held;
    }

    /** Says that the last step has freed the value. */
    public void spent() {
        spent = true;
    }

    /** Frees the value, if no step is known to have. */
    public void release() {
        if (!spent) {
            spent = true;
            try {
                Remote.RELEASE.send(held.peer().reference(Endpoint.NO_TARGET), held.objectNumber());
            } catch (RemoteError ownerIsGone) {
                // Then so is the value.
            }
        }
    }

    /**
     * At the owner: keeps a value, and gives its number, which is 0 for null.
     *
     * @param target that of the call which reached the value
     */
    public static long hold(Job job, @Nullable Object value, @Nullable Object target) {
        if (value == null) {
            return 0;
        }
        Held held = new Held(job, value, target instanceof Held earlier ? earlier.owner : (Handle) target);
        held.number = job.endpoint().export(held.enter());
        if (job.keepsGoing()) {
            HeldResources.add(job, held, job.endpoint().cluster().caller(), held::free);
        }
        return held.number;
    }

    /** At the owner: gives the value behind a call's target. */
    public static Object open(Object target, boolean last) {
        Held held = (Held) target;
        if (last) {
            held.free();
        }
        return held.value;
    }

    /** At the owner: gives what is held under a number. */
    static Held find(Job job, long number) {
        return (Held) Objects.requireNonNull(job.endpoint().find(number));
    }
}
