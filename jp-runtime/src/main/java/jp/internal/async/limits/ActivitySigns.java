package jp.internal.async.limits;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Signs that a call will end without another's help: its thread computes, or sleeps. A sign is a number that stays the same
 * until that thread next waits, so one that polls in a loop of short sleeps never shows the same twice.
 */
public final class ActivitySigns {
    /** Of calls that wait at another limit, which refuses them itself if need be. */
    public static final long QUEUED = 0;

    private static final int NODE_SHIFT = 52;
    private static final int THREAD_SHIFT = 24;

    private ActivitySigns() {}

    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    static Set<Long> of(List<Thread> threads) {
        Set<Long> signs = new HashSet<>();
        long[] ids = threads.stream().mapToLong(Thread::getId).toArray();
        for (ThreadInfo thread : ManagementFactory.getThreadMXBean().getThreadInfo(ids, 1)) {
            if (thread != null && isWorking(thread)) {
                signs.add((thread.getThreadId() << THREAD_SHIFT) + thread.getWaitedCount() + thread.getBlockedCount());
            }
        }
        return signs;
    }

    /** Whether a thread neither computes nor sleeps just now. Native code counts as a wait. */
    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    public static boolean isWaiting(Thread thread) {
        // Only a sleep needs a frame to show, and taking that stops the thread.
        int frames = thread.getState() == Thread.State.TIMED_WAITING ? 1 : 0;
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), frames);
        return info != null && !isWorking(info);
    }

    private static boolean isWorking(ThreadInfo thread) {
        StackTraceElement[] top = thread.getStackTrace();
        if (thread.getThreadState() == Thread.State.RUNNABLE) {
            // One that waits for another node is runnable too, inside a read.
            return !thread.isInNative();
        }
        return top.length > 0
                && top[0].getClassName().equals(Thread.class.getName())
                && top[0].getMethodName().startsWith("sleep");
    }

    /** Keeps a sign from another node apart from those of this one, and of any third. */
    public static long onNode(long sign, int node) {
        return sign ^ ((node + 1L) << NODE_SHIFT);
    }
}
