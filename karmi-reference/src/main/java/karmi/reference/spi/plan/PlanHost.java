package karmi.reference.spi.plan;

import karmi.reference.Skeleton;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/** What a server's upper layer tells the plans that run there. It is shared between threads. */
public interface PlanHost {
    /** Has the endpoint's policy. */
    Copier copier();

    /**
     * Gives what a copy of a result refers to: the object or its {@link karmi.reference.spi.GuardedTarget}, or null unless a
     * single call to it would arrive here.
     */
    @Nullable
    Object targetOf(Object reference);

    /** Gives the object itself for a reference to one of this server's, and any other value as it is. */
    default Object argumentOf(Object value) {
        return value;
    }

    /** Gives what a single call on this target would run, or null if the caller must make that call. */
    @Nullable
    Skeleton skeletonOf(@Nullable Object target, String operation);
}
