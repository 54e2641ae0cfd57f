package jp.internal.dump;

import org.jspecify.annotations.Nullable;

/**
 * What a Java thread waits for.
 *
 * @param what the lock or class, in words
 * @param blocker the logical thread that must move first, if there is exactly one
 * @param endless whether it has no time-out
 * @param count how often the thread has blocked or waited so far, which tells this wait from a later one
 */
record ThreadWait(Kind kind, String what, @Nullable String blocker, boolean endless, long count) {
    enum Kind {
        LOCK("to lock ", ", held by "),
        NOTIFICATION("on ", ", held by "),
        JOIN("for the end of ", ""),
        INITIALIZATION("for the initialization of ", ", run by "),
        TEAM("", " ");

        final String beforeWhat;
        final String beforeBlocker;

        Kind(String beforeWhat, String beforeBlocker) {
            this.beforeWhat = beforeWhat;
            this.beforeBlocker = beforeBlocker;
        }
    }
}
