package jp.internal.objects;

import java.lang.ref.Cleaner;
import java.util.Objects;
import jp.internal.job.Job;
import jp.lang.RemoteError;
import karmi.reference.RemoteReference;
import org.jspecify.annotations.Nullable;

/**
 * Refers to a value in the middle of a path on another node, while the caller evaluates an operand that has side
 * effects. The path's last step frees the value. If an exception keeps that step from running, collecting the pin does.
 */
public final class Pin {
    /** What the owner exports. */
    private static final class Held {
        final Object value;
        volatile long number;

        Held(Object value) {
            this.value = value;
        }
    }

    private static final class Release implements Runnable {
        private static final Cleaner CLEANER = Cleaner.create();
        private static final Builtin RELEASE = Builtin.ofStatic(Release.class, "release", args -> {
            Job.current().endpoint().unexport((Long) args.get(0));
            return null;
        });

        private final RemoteReference held;
        private volatile boolean needed = true;

        Release(RemoteReference held) {
            this.held = held;
        }

        @Override
        public void run() {
            if (needed) {
                try {
                    RELEASE.send(held.peer().reference(0), held.objectNumber());
                } catch (RemoteError ownerIsGone) {
                    // Then so is the value.
                }
            }
        }
    }

    private final Release release;
    private final Cleaner.Cleanable registration;

    /** Takes over a number, given any reference to the node that gave it out. */
    public Pin(RemoteReference owner, long number) {
        release = new Release(owner.peer().reference(number));
        registration = Release.CLEANER.register(this, release);
    }

    public RemoteReference reference() {
        return release.held;
    }

    /** Says that the last step has freed the value. */
    public void spent() {
        release.needed = false;
        registration.clean();
    }

    /** At the owner: keeps a value, and gives its number, which is 0 for null. */
    public static long hold(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        Held held = new Held(value);
        held.number = Job.current().endpoint().export(held);
        return held.number;
    }

    /** At the owner: gives the value behind a call's target. */
    public static Object open(Object target, boolean last) {
        Held held = (Held) target;
        if (last) {
            Job.current().endpoint().unexport(held.number);
        }
        return held.value;
    }

    /** At the owner: gives and frees the value with a number. */
    static Object open(long number) {
        return open(Objects.requireNonNull(Job.current().endpoint().find(number)), true);
    }
}
