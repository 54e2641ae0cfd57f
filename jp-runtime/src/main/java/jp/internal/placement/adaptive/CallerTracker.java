package jp.internal.placement.adaptive;

import jp.internal.objects.Handle;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import org.jspecify.annotations.Nullable;

/**
 * Guesses which object's code a thread is running. Only the start of a call is seen, so an object counts as left once its guard
 * is free. One that was entered before the window is missed, and its calls hold their targets to the node, as a thread's do.
 */
final class CallerTracker {
    private static final int DEPTH = 16;
    private static final ThreadLocal<CallerTracker> OF_THREAD = ThreadLocal.withInitial(CallerTracker::new);

    /** These keep no object from being collected. */
    private final ObjectEntry[] entered = new ObjectEntry[DEPTH];

    /** Whether the thread took the claim, and not the count. That tells it from one other thread inside. */
    private final boolean[] claimed = new boolean[DEPTH];

    private int depth;
    private boolean announced;

    private CallerTracker() {}

    static CallerTracker ofThisThread() {
        return OF_THREAD.get();
    }

    /** Null for a thread's own code, and for resident objects'. */
    @Nullable
    ObjectEntry innermost() {
        for (; depth > 0; depth--) {
            Handle object = entered[depth - 1].handle();
            if (object != null
                    && (claimed[depth - 1] ? ObjectGuard.isClaimed(object) : ObjectGuard.isCounted(object))) {
                return entered[depth - 1];
            }
        }
        return null;
    }

    void enter(ObjectEntry entry, boolean claims) {
        if (innermost() != entry) {
            int top = Math.min(depth, DEPTH - 1);
            entered[top] = entry;
            claimed[top] = claims;
            depth = top + 1;
        }
    }

    /** Says that the thread's next message has been noted already. */
    void announce() {
        announced = true;
    }

    boolean takeAnnouncement() {
        boolean was = announced;
        announced = false;
        return was;
    }
}
