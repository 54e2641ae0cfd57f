package jp.internal.tasks.executor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.cluster.Job;
import jp.internal.objects.Handles;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import jp.lang.RemoteObject;
import jp.lang.Resident;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that one node has submitted to one executor, and whether it may submit more. The group on the node that made the executor
 * is the root. Another node's group joins the root before its first task, and is shut down and awaited through it. So a task that
 * submits tasks sends nothing to the root for each.
 */
final class TaskGroup extends RemoteObject implements Resident {
    /** Gives the calling node's group, which is the argument unless that node has one. Null after a shutdown. */
    static final RuntimeOperation JOIN = RuntimeOperation.of(
            TaskGroup.class, "join", (self, args) -> self.join((Integer) args.get(0), (TaskGroup) args.get(1)));

    static final RuntimeOperation SHUT_DOWN = RuntimeOperation.of(TaskGroup.class, "shutDown", (self, args) -> {
        self.shutDown((Boolean) args.get(0)).forEach(TaskGroup::abandon);
        return null;
    });

    static final RuntimeOperation IS_SHUT_DOWN =
            RuntimeOperation.of(TaskGroup.class, "isShutDown", (self, args) -> self.isShutDown());

    static final RuntimeOperation AWAIT =
            RuntimeOperation.of(TaskGroup.class, "await", (self, args) -> self.await((Long) args.get(0)));

    /** Is added to the count of unfinished tasks, so that admitting and shutting down exclude each other. */
    private static final long SHUT = 1L << 62;

    /** Names the executor in the whole job. */
    final long executor;

    final boolean retries;
    final TaskScheduler scheduler;

    private final AtomicLong state = new AtomicLong();
    private final CountDownLatch terminated = new CountDownLatch(1);
    private volatile boolean stopped;

    /** The other nodes' groups, by node. It guards itself, and orders a join against a shutdown. */
    private final Map<Integer, TaskGroup> branches = new LinkedHashMap<>();

    /** What {@code shutdownNow} is about to return. Guarded by itself. */
    private final List<SubmittedTask> unstarted = new ArrayList<>();

    TaskGroup(Job job, long executor, boolean retries) {
        this.executor = executor;
        this.retries = retries;
        scheduler = TaskScheduler.of(job);
        scheduler.meetOtherNodes();
    }

    static boolean isHere(TaskGroup group, Job job) {
        return Handles.nodeOf(group) == job.node();
    }

    private @Nullable TaskGroup join(int node, TaskGroup fresh) {
        synchronized (branches) {
            return isShutDown() ? null : branches.computeIfAbsent(node, unused -> fresh);
        }
    }

    /** Counts a new task, unless the group has been shut down. */
    boolean admit() {
        return state.getAndUpdate(count -> count < SHUT ? count + 1 : count) < SHUT;
    }

    void ended() {
        if (state.decrementAndGet() == SHUT) {
            terminated.countDown();
        }
    }

    boolean isShutDown() {
        return state.get() >= SHUT;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Gives the tasks that this node had submitted, and that will now not start. */
    List<SubmittedTask> shutDown(boolean now) {
        List<Map.Entry<Integer, TaskGroup>> others;
        synchronized (branches) {
            if (state.updateAndGet(count -> count | SHUT) == SHUT) {
                terminated.countDown();
            }
            others = List.copyOf(branches.entrySet());
        }
        List<SubmittedTask> left = now ? stop() : List.of();
        for (Map.Entry<Integer, TaskGroup> other : others) {
            try {
                SHUT_DOWN.tell(other.getValue(), now);
            } catch (RemoteError e) {
                throwUnlessDead(other.getKey(), e);
            }
        }
        return left;
    }

    private List<SubmittedTask> stop() {
        stopped = true;
        scheduler.stop(this);
        synchronized (unstarted) {
            unstarted.sort(Comparator.comparingLong(task -> task.number));
            List<SubmittedTask> left = List.copyOf(unstarted);
            unstarted.clear();
            return left;
        }
    }

    /** Takes a task of a stopped group, under the scheduler's lock. */
    void keepUnstarted(SubmittedTask task) {
        synchronized (unstarted) {
            unstarted.add(task);
        }
        task.leave();
    }

    /** For a task that no list can hand back, since the caller of {@code shutdownNow} is on another node. */
    static void abandon(SubmittedTask task) {
        if (task.future != null) {
            task.future.cancel(false);
        }
    }

    /** After a shutdown no group gets a task, so one that has terminated stays so while the others are awaited. */
    private boolean await(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        if (terminated.getCount() > 0 && (nanos <= 0 || !terminated.await(nanos, TimeUnit.NANOSECONDS))) {
            return false;
        }
        List<Map.Entry<Integer, TaskGroup>> others;
        synchronized (branches) {
            others = List.copyOf(branches.entrySet());
        }
        for (Map.Entry<Integer, TaskGroup> other : others) {
            try {
                if (!AWAIT.ask(other.getValue(), Boolean.class, nanos - (System.nanoTime() - start))) {
                    return false;
                }
            } catch (RemoteError e) {
                throwUnlessDead(other.getKey(), e);
            }
        }
        return true;
    }

    private void throwUnlessDead(int node, RemoteError failure) {
        if (!scheduler.job.isDead(node)) {
            throw failure;
        }
    }
}
