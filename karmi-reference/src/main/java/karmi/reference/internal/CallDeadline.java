package karmi.reference.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** When a call must have ended. A thread looks at it only before it sleeps, and after it has served a call. */
public record CallDeadline(long nanoTime, Duration limit) {
    private static final Duration LONGEST = Duration.ofDays(3650);

    /** Ends the call that it belongs to, and says nothing about the peer. */
    public static final class Passed extends IOException {
        private static final long serialVersionUID = 1L;

        Passed(Duration limit) {
            super("its deadline of " + limit.toMillis() + " ms has passed");
        }
    }

    public static CallDeadline after(Duration limit) {
        Duration bounded = limit.compareTo(LONGEST) < 0 ? limit : LONGEST;
        return new CallDeadline(System.nanoTime() + bounded.toNanos(), bounded);
    }

    public static CallDeadline earlier(@Nullable CallDeadline first, CallDeadline second) {
        return first != null && first.nanoTime - second.nanoTime < 0 ? first : second;
    }

    /** How long a sleep may take: at least a millisecond, or without a deadline 0, which is for ever. */
    public static long millisLeft(@Nullable CallDeadline deadline) throws Passed {
        if (deadline == null) {
            return 0;
        }
        long left = deadline.nanoTime - System.nanoTime();
        if (left <= 0) {
            throw new Passed(deadline.limit);
        }
        return TimeUnit.NANOSECONDS.toMillis(left) + 1;
    }

    /** Shortens a time-out, so that it ends no later. */
    public static Duration cap(@Nullable CallDeadline deadline, Duration timeout) throws Passed {
        long left = millisLeft(deadline);
        return left > 0 && left < timeout.toMillis() ? Duration.ofMillis(left) : timeout;
    }
}
