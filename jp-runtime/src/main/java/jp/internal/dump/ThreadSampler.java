package jp.internal.dump;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.gen.Companion;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.objects.Companions;
import jp.internal.team.MemberStatus;
import karmi.reference.Endpoint;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.OpenCalls.Level;
import org.jspecify.annotations.Nullable;

/** Samples the Java threads of this node. */
final class ThreadSampler {
    private static final List<Level> NO_CALLS = List.of(new Level(0, null));
    private static final Set<String> JVM_GROUPS = Set.of("InnocuousThreadGroup", "CarrierThreads");

    /** A pool locks this while it runs a task. */
    private static final String POOL_WORKER = "java.util.concurrent.ThreadPoolExecutor$Worker";

    private final Job job;
    private final int node;
    private final Map<Thread, List<MemberStatus>> members;

    // By the Java thread's id.
    private final Map<Long, OpenCalls> calls = new HashMap<>();
    private final Map<Long, Thread> threads = new HashMap<>();

    /** The threads by their own monitors, on which {@code join} waits. */
    private final Map<DumpLock, Long> joinable = new HashMap<>();

    /** The remote classes whose initializers are running, by the monitors on which others wait for that. */
    private final Map<DumpLock, Initializer> initializers = new HashMap<>();

    private record Initializer(String type, long thread) {}

    private ThreadSampler(Job job) {
        this.job = job;
        node = job.node();
        members = MemberStatus.all(job);
    }

    static List<ThreadSample> sample(Job job) {
        return new ThreadSampler(job).all();
    }

    private List<ThreadSample> all() {
        // Enumerating the thread groups would lock them, on JDK 17.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            threads.put(idOf(thread), thread);
            joinable.put(lockOf(thread), idOf(thread));
        }
        ThreadInfo[] infos = ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
        if (job.nodeCount() > 1) {
            for (OpenCalls open : job.endpoint().control().openCalls()) {
                calls.put(idOf(open.thread()), open);
            }
        }
        for (ThreadInfo info : infos) {
            findInitializers(info);
        }
        List<ThreadSample> samples = new ArrayList<>();
        for (ThreadInfo info : infos) {
            Thread thread = threads.get(info.getThreadId());
            if (thread != null) {
                samples.add(ofPlatform(thread, info));
            }
        }
        for (OpenCalls open : calls.values()) {
            if (open.thread().getClass().getName().equals("java.lang.VirtualThread")
                    && open.thread().isAlive()) {
                samples.add(ofVirtual(open));
            }
        }
        return samples;
    }

    private ThreadSample ofPlatform(Thread thread, ThreadInfo info) {
        OpenCalls open = calls.get(info.getThreadId());
        List<DumpLock> synchronizers = new ArrayList<>();
        for (LockInfo lock : info.getLockedSynchronizers()) {
            if (!lock.getClassName().equals(POOL_WORKER)) {
                synchronizers.add(DumpLock.of(lock, node));
            }
        }
        return new ThreadSample(
                logicalThread(info.getThreadId()),
                node,
                info.getThreadName(),
                open != null && !open.beganHere() ? ThreadSample.Kind.SERVING : kindOf(thread),
                info.isDaemon(),
                info.getThreadState(),
                waitOf(info),
                StackSplitter.cut(
                        node, info.getStackTrace(), info.getLockedMonitors(), open == null ? NO_CALLS : open.levels()),
                synchronizers,
                members.getOrDefault(thread, List.of()));
    }

    /** The JVM lists no virtual threads, and does not tell their locks. KaRMI knows those that have called. */
    private ThreadSample ofVirtual(OpenCalls open) {
        Thread thread = open.thread();
        return new ThreadSample(
                open.name(),
                node,
                thread.getName().isEmpty() ? "#" + idOf(thread) : thread.getName(),
                ThreadSample.Kind.VIRTUAL,
                true,
                thread.getState(),
                null,
                StackSplitter.cut(node, thread.getStackTrace(), new MonitorInfo[0], open.levels()),
                List.of(),
                members.getOrDefault(thread, List.of()));
    }

    private static ThreadSample.Kind kindOf(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        boolean background = thread instanceof JobThread
                || Endpoint.isOwnThread(thread)
                || thread.getName().startsWith("jp-")
                || thread.getName().equals("DestroyJavaVM")
                || group == null
                || group.getParent() == null
                || JVM_GROUPS.contains(group.getName());
        return background ? ThreadSample.Kind.BACKGROUND : ThreadSample.Kind.PLATFORM;
    }

    private @Nullable ThreadWait waitOf(ThreadInfo info) {
        if (info.getLockInfo() == null) {
            return null;
        }
        DumpLock lock = DumpLock.of(info.getLockInfo(), node);
        boolean endless = info.getThreadState() != Thread.State.TIMED_WAITING;
        long count = info.getBlockedCount() + info.getWaitedCount();
        Initializer initializer = initializers.get(lock);
        if (initializer != null && info.getThreadState() == Thread.State.WAITING) {
            String runner = logicalThread(initializer.thread());
            return new ThreadWait(ThreadWait.Kind.INITIALIZATION, initializer.type(), runner, true, count);
        }
        if (StackSplitter.isMachinery(lock.type())) {
            return null;
        }
        Long joined = joinable.get(lock);
        if (joined != null && isIn(info, "java.lang.Thread", "join")) {
            return new ThreadWait(ThreadWait.Kind.JOIN, "", logicalThread(joined), endless, count);
        }
        boolean inWait = info.getThreadState() != Thread.State.BLOCKED && isIn(info, "java.lang.Object", "wait");
        long owner = info.getLockOwnerId();
        // A thread that is just entering or leaving wait() owns the monitor itself.
        boolean owned = owner > 0 && !(inWait && owner == info.getThreadId());
        ThreadWait.Kind kind = info.getThreadState() == Thread.State.BLOCKED || (owned && !inWait)
                ? ThreadWait.Kind.LOCK
                : ThreadWait.Kind.NOTIFICATION;
        return new ThreadWait(kind, lock.toString(), owned ? logicalThread(owner) : null, endless, count);
    }

    /** Whether the method is among the frames of {@code java.lang} that the stack ends in. */
    private static boolean isIn(ThreadInfo info, String type, String method) {
        for (StackTraceElement frame : info.getStackTrace()) {
            if (!frame.getClassName().startsWith("java.lang.")) {
                break;
            }
            if (frame.getClassName().equals(type) && frame.getMethodName().equals(method)) {
                return true;
            }
        }
        return false;
    }

    private void findInitializers(ThreadInfo info) {
        for (StackTraceElement frame : info.getStackTrace()) {
            if (frame.getMethodName().equals(Companion.INITIALIZER)) {
                try {
                    Class<?> type = Class.forName(frame.getClassName(), false, ClassLoader.getSystemClassLoader());
                    initializers.put(
                            lockOf(Companions.of(type).initialization()),
                            new Initializer(type.getName(), info.getThreadId()));
                } catch (ClassNotFoundException e) {
                    // It is of another class loader. Those who wait for it are shown as merely waiting.
                }
            }
        }
    }

    private DumpLock lockOf(Object object) {
        return new DumpLock(object.getClass().getName(), System.identityHashCode(object), node);
    }

    private String logicalThread(long id) {
        OpenCalls open = calls.get(id);
        return open != null ? open.name() : node + "/" + id;
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19.
    private static long idOf(Thread thread) {
        return thread.getId();
    }
}
