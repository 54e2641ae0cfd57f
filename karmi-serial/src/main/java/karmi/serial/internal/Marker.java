package karmi.serial.internal;

import java.util.ArrayList;
import java.util.List;
import karmi.serial.CopyException;
import org.jspecify.annotations.Nullable;

/** What a traversal gives in place of a value that is not there yet. One {@code instanceof} tests for all of them. */
class Marker {
    /** The budget is spent: push a frame and return this too. */
    static final Marker SUSPENDED = new Marker();

    /** In the table of handles, an object that was resolved to null. */
    static final Marker NULL = new Marker();

    /** In the table of handles, an object that was given up. Only a use of it that matters is an error. */
    static final class Lost extends Marker {
        final CopyException reason;

        Lost(CopyException reason) {
            this.reason = reason;
        }
    }

    /** An object that exists only once its parts do, such as a record, met before that. */
    static final class Pending extends Marker {
        final List<Waiter> waiters = new ArrayList<>(2);
        boolean resolved;

        @Nullable
        Object value;

        /** The unfinished object, if JDK serialization is building it and has shown it. */
        @Nullable
        Object early;

        boolean earlyWasUsed;
    }

    /** A place that gets a pending object once it exists. */
    interface Waiter {
        void accept(@Nullable Object value);
    }
}
