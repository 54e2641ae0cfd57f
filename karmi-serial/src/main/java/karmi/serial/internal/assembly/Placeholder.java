package karmi.serial.internal.assembly;

import java.util.ArrayList;
import java.util.List;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** What a traversal gives in place of a value that is not there yet. One {@code instanceof} tests for all of them. */
public class Placeholder {
    /** The budget is spent: push a frame and return this too. */
    public static final Placeholder SUSPENDED = new Placeholder();

    /** In the table of handles, an object that was resolved to null. */
    static final Placeholder NULL = new Placeholder();

    /** In the table of handles, an object that was given up. Only a use of it that matters is an error. */
    static final class Lost extends Placeholder {
        final CopyException reason;

        Lost(CopyException reason) {
            this.reason = reason;
        }
    }

    /** An object that exists only once its parts do, such as a record, met before that. */
    public static final class Pending extends Placeholder {
        final List<Waiter> waiters = new ArrayList<>(2);
        boolean resolved;

        @Nullable
        Object value;

        /** The unfinished object, if JDK serialization is building it and has shown it. */
        public @Nullable Object early;

        public boolean earlyWasUsed;
    }

    /** A place that gets a pending object once it exists. */
    interface Waiter {
        void accept(@Nullable Object value);
    }
}
