package jp.internal.inspect;

import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** A JDK lock can be held between calls, and its copy would be free. */
public final class JdkLocks {
    private JdkLocks() {}

    /** A view of a read-write lock tells only in its text, whose form is specified. */
    public static boolean isHeld(@Nullable Object value) {
        if (value instanceof ReentrantReadWriteLock lock) {
            return lock.isWriteLocked() || lock.getReadLockCount() > 0;
        }
        if (value instanceof StampedLock lock) {
            return lock.isWriteLocked() || lock.isReadLocked();
        }
        if (value instanceof ReentrantReadWriteLock.WriteLock || value instanceof ReentrantReadWriteLock.ReadLock) {
            return !value.toString().matches(".*\\[(Unlocked|Read locks = 0)]");
        }
        return value instanceof ReentrantLock lock && lock.isLocked();
    }
}
