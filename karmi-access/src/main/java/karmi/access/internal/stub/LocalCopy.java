package karmi.access.internal.stub;

import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** A copy of a stub's object in this JVM, on which some of its calls can run. */
public interface LocalCopy {
    /** The answer when the call must go to the server after all. */
    Object CALL_SERVER = new Object();

    /** Whether there is a state here, current or not. */
    boolean isFilled();

    /** If not, the caller goes on to make this call at the server. */
    boolean serves(Operation operation);

    /** Gives the boxed result or {@link #CALL_SERVER}, or throws what the call would. It may overwrite the array. */
    @Nullable
    Object call(Operation operation, @Nullable Object[] arguments) throws Throwable;

    /** A reference that can get a copy. */
    interface Fetcher {
        /** A reply has just said that the object is cached, and that the call could have run on a copy. */
        void fetchCopy();
    }
}
