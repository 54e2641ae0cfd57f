package jp.internal.async.limits;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jp.internal.async.AsyncSender;
import jp.internal.async.OrderedCallQueue;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;

/**
 * Signs that a call will end without another's help: its thread computes, or sleeps. A sign is a number that stays the same
 * until that thread next waits, so one that polls in a loop of short sleeps never shows the same twice.
 */
public final class ActivitySigns {
    /** Of calls that wait at another limit, which refuses them itself if need be. */
    static final long QUEUED = 0;

    private static final int NODE_SHIFT = 52;
    private static final int THREAD_SHIFT = 24;

    private static final class Remote {
        static final RuntimeOperation SAMPLE = RuntimeOperation.ofStatic(
                Remote.class,
                "sample",
                args -> here().stream().mapToLong(Long::longValue).toArray());
    }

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

    /** Of the calls on this node. */
    public static Set<Long> here() {
        Set<Long> signs = OrderedCallQueue.signs();
        if (OutcomeBacklog.UNPUBLISHED.isFull()) {
            signs.add(QUEUED);
        }
        return signs;
    }

    /** Of the calls on this node, and on those where it has unfinished ones. */
    public static Set<Long> ofAllTargets() {
        Set<Long> signs = here();
        for (AsyncSender courier : AsyncSender.all()) {
            if (courier.isHeldUp()) {
                signs.add(QUEUED);
            } else if (courier.oldestCall() != null) {
                addThoseOf(courier.node, signs);
            }
        }
        return signs;
    }

    private static void addThoseOf(int node, Set<Long> signs) {
        try {
            for (long sign : Remote.SAMPLE.askNode(node, long[].class)) {
                signs.add(sign ^ ((node + 1L) << NODE_SHIFT));
            }
        } catch (RemoteError ignored) {
            // Its courier will find the same, and fail the calls.
        }
    }
}
