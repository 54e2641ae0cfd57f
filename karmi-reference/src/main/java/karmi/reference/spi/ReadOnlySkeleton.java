package karmi.reference.spi;

import karmi.reference.Skeleton;
import org.jspecify.annotations.Nullable;

/** A skeleton that may enter its target by {@link GuardedTarget#forReading}. */
public interface ReadOnlySkeleton extends Skeleton {
    /** Whether it leaves its target unchanged. */
    default boolean onlyReads() {
        return true;
    }

    static boolean is(@Nullable Skeleton skeleton) {
        return skeleton instanceof ReadOnlySkeleton reading && reading.onlyReads();
    }
}
