package jp.internal.tasks.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import jp.internal.async.AsyncCaller;
import jp.internal.async.AsyncNode;
import jp.internal.async.AsyncRequest;
import jp.internal.async.PendingCall;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.profile.ProfileHooks;
import jp.internal.tasks.NodeCores;
import jp.internal.tasks.TaskCopy;
import jp.internal.tasks.TaskCounts;
import jp.internal.tasks.executor.NodeLoads.Load;
import jp.internal.tasks.executor.ReceivedTask.Priority;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of all executors on one node, which it hands to its own {@link TaskWorkers} and to other nodes. Its lock guards
 * both. Nothing waits or runs the program's code under that lock.
 */
final class TaskScheduler {
    private static final NodeLocal<TaskScheduler> OF_NODE = new NodeLocal<>() {
        @Override
        protected TaskScheduler create(Job job) {
            TaskScheduler scheduler = new TaskScheduler(job);
            job.deadNodes().observe(scheduler::nodeDied);
            return scheduler;
        }
    };

    final Job job;
    final AsyncNode async;
    final TaskCounts counts;

    private final TaskWorkers workers;

    @SuppressWarnings("ThreadLocalUsage") // There is one for each node.
    private final ThreadLocal<AsyncCaller> callers;

    // This node's workers take from these in order. Tasks that others wait for come first, so that few threads are
    // blocked.
    private final TaskQueue<QueuedTask> awaited = new TaskQueue<>();
    private final TaskQueue<SubmittedTask> nested = new TaskQueue<>();

    /** Those that this node does not send anywhere, since they came from another or cannot be copied. */
    private final TaskQueue<QueuedTask> pinned = new TaskQueue<>();

    private final TaskQueue<SubmittedTask> waiting = new TaskQueue<>();
    private final List<TaskQueue<?>> runnable = List.of(awaited, nested, pinned, waiting);

    /** Those whose node has died, until another can have them. */
    private final TaskQueue<SubmittedTask> retried = new TaskQueue<>();

    private NodeLoads loads = new NodeLoads(0, new int[0]);
    private volatile boolean knowsCores;
    private boolean recalling;
    private long lastNumber;

    private TaskScheduler(Job job) {
        this.job = job;
        async = AsyncNode.of(job);
        counts = TaskCounts.of(job);
        // A task keeps the job alive whichever thread submitted it, as a JDK pool's threads do.
        callers = ThreadLocal.withInitial(() -> new AsyncCaller(async, false, false));
        workers = new TaskWorkers(job, this);
    }

    static TaskScheduler of(Job job) {
        return OF_NODE.get(job);
    }

    /** Comes before this node submits a task. It may make calls. */
    void meetOtherNodes() {
        if (!knowsCores) {
            int[] cores = NodeCores.ofEachNode(job);
            AsyncFailure failure = cores.length > 1 ? async.getReady() : null;
            if (failure != null) {
                throw failure.errorFor("The executor");
            }
            synchronized (this) {
                if (!knowsCores) {
                    loads = new NodeLoads(job.node(), cores);
                    job.deadNodes().all().keySet().forEach(loads::died);
                    knowsCores = true;
                }
            }
        }
    }

    /** The current thread's account in the node's budget. */
    AsyncCaller caller() {
        TaskWorkers.Worker worker = workers.current();
        return worker != null ? worker.caller() : callers.get();
    }

    /** Gives false if the task's executor has been shut down. */
    synchronized boolean submit(SubmittedTask task) {
        if (!task.group.admit()) {
            return false;
        }
        task.number = ++lastNumber;
        task.isNested = workers.current() != null;
        // A task that may kill its node goes elsewhere first, since nobody would run it again after its origin's death.
        Load elsewhere = task.group.retries && job.keepsGoing() && task.copy != null && waiting.size() == 0
                ? loads.withFreeCore()
                : null;
        if (elsewhere != null) {
            send(task, elsewhere);
        } else {
            queueOf(task).addLast(task);
            dispatch();
        }
        return true;
    }

    private TaskQueue<? super SubmittedTask> queueOf(SubmittedTask task) {
        if (task.copy == null) {
            return pinned;
        }
        return task.deaths > 0 ? retried : task.isNested ? nested : waiting;
    }

    /** The next task for a worker of this node. */
    @Nullable
    QueuedTask poll() {
        QueuedTask task = (awaited.size() > 0
                        ? awaited
                        : nested.size() > 0 ? nested : pinned.size() > 0 ? pinned : waiting)
                .poll();
        if (task instanceof ReceivedTask received && received.priority == Priority.NORMAL) {
            received.following = pinned.size();
        }
        return task;
    }

    int waitingTasks() {
        return awaited.size() + nested.size() + pinned.size() + waiting.size();
    }

    boolean hasNestedTasks() {
        return awaited.size() + nested.size() > 0;
    }

    /** Acts on any change in the queues, the workers or the other nodes' loads. */
    void dispatch() {
        if (retried.size() > 0) {
            dispatchRetries();
        }
        int spoken = workers.startFor(waitingTasks()) - awaited.size();
        int spokenOfWaiting = Math.max(0, spoken - nested.size() - pinned.size());
        loads.setTasksPerCore(workers.tasksPerCore());
        // A nested task that waited in another node's queue would keep its parent's thread blocked for as long.
        while (nested.size() > Math.max(0, spoken) && loads.hasFreeCore()) {
            send(Objects.requireNonNull(nested.poll()), Objects.requireNonNull(loads.withFreeCore()));
        }
        while (waiting.size() > spokenOfWaiting) {
            Load load = loads.hasFreeCore() ? loads.withFreeCore() : loads.withRoom(waiting.size() - spokenOfWaiting);
            if (load == null) {
                return;
            }
            send(Objects.requireNonNull(waiting.poll()), load);
        }
        if (!recalling && (workers.freeCores() > 0 || loads.hasFreeCore())) {
            recall();
        }
    }

    private void dispatchRetries() {
        boolean runsHere = !loads.canRetry();
        for (SubmittedTask task = retried.poll(); task != null; task = retried.poll()) {
            Load load = loads.forRetry(task.deaths == TaskAttempt.MOST_TRIES - 1);
            if (runsHere) {
                pinned.addLast(task);
            } else if (load != null) {
                send(task, load);
            } else {
                retried.addFirst(task);
                return;
            }
        }
    }

    private void send(SubmittedTask task, Load load) {
        if (task.isUnwanted()) {
            task.leave();
            return;
        }
        if (Job.PROFILED) {
            ProfileHooks.taskSent(job, task.place, task.name.subject(), load.node);
        }
        task.load = load;
        loads.sent(load);
        load.hasLastTry |= task.deaths == TaskAttempt.MOST_TRIES - 1;
        Priority priority = task.deaths > 0 ? Priority.RETRIED : task.isNested ? Priority.NESTED : Priority.NORMAL;
        Objects.requireNonNull(task.copy)
                .send(
                        async,
                        load.node,
                        TaskService.RUN,
                        ReceivedTask.header(task, priority),
                        false,
                        new TaskAttempt(task));
    }

    /** A task has run on another node, or has failed for good. */
    synchronized void ranElsewhere(SubmittedTask task, long nanos) {
        loads.ran(takeBack(task), nanos);
        dispatch();
    }

    /** A task is back from another node, and may run again. */
    synchronized void cameBack(SubmittedTask task, boolean nodeDiedWithIt) {
        Load load = takeBack(task);
        loads.cameBack(load);
        if (job.isDead(load.node)) {
            loads.died(load.node);
        }
        task.deaths += nodeDiedWithIt ? 1 : 0;
        if (task.isUnwanted()) {
            task.leave();
        } else if (task.group.isStopped()) {
            task.group.keepUnstarted(task);
        } else {
            queueOf(task).addFirst(task);
        }
        dispatch();
    }

    private static Load takeBack(SubmittedTask task) {
        Load load = Objects.requireNonNull(task.load);
        task.load = null;
        load.hasLastTry &= task.deaths != TaskAttempt.MOST_TRIES - 1;
        return load;
    }

    /** One recall at a time is enough, since it brings half of the longest queue. */
    private void recall() {
        Load load = loads.toRecallFrom();
        if (load == null) {
            return;
        }
        recalling = true;
        PendingCall<Object> answer = new PendingCall<>(async, TaskCopy.OPERATION) {
            @Override
            protected void publish(AsyncOutcome outcome) {
                complete(outcome);
                synchronized (TaskScheduler.this) {
                    recalling = false;
                    loads.recalled(load, Boolean.TRUE.equals(outcome.value));
                    dispatch();
                }
            }
        };
        async.request(load.node, TaskService.RECALL, AsyncRequest.NO_PRIMITIVES, AsyncRequest.NO_OBJECTS, 0, answer);
    }

    /** The answer comes after the tasks that the request has brought back. If it fails, so have those that it was about. */
    private CompletableFuture<?> ask(Load load, TaskService service, long... primitives) {
        PendingCall<Object> answer = new PendingCall<>(async, TaskCopy.OPERATION) {
            @Override
            protected void publish(AsyncOutcome outcome) {
                complete(outcome);
            }
        };
        async.request(load.node, service, primitives, AsyncRequest.NO_OBJECTS, 0, answer);
        return answer;
    }

    /** For a task whose future has been cancelled. It returns once the task cannot start. */
    void cancel(SubmittedTask task, boolean interrupts) {
        CompletableFuture<?> answer = null;
        synchronized (this) {
            if (TaskQueue.remove(task)) {
                task.leave();
            } else if (task.load != null) {
                answer = ask(task.load, TaskService.CANCEL, task.number, interrupts ? 1 : 0);
            } else if (interrupts && task.runner != null) {
                task.runner.interrupt();
            }
        }
        if (answer != null) {
            answer.join();
        }
    }

    /** Interrupts the running tasks that this node submitted to a stopped group, and gives the others to the group. */
    void stop(TaskGroup group) {
        Predicate<QueuedTask> isOfGroup = task -> task instanceof SubmittedTask own && own.group == group;
        List<CompletableFuture<?>> answers = new ArrayList<>();
        synchronized (this) {
            List<QueuedTask> unstarted = select(isOfGroup);
            unstarted.addAll(retried.select(isOfGroup));
            for (QueuedTask task : unstarted) {
                TaskQueue.remove(task);
                group.keepUnstarted((SubmittedTask) task);
            }
            interrupt(isOfGroup);
            loads.withTasks().forEach(load -> answers.add(ask(load, TaskService.STOP, group.executor)));
        }
        answers.forEach(CompletableFuture::join);
    }

    private List<QueuedTask> select(Predicate<QueuedTask> matches) {
        List<QueuedTask> tasks = new ArrayList<>();
        runnable.forEach(queue -> tasks.addAll(queue.select(matches)));
        return tasks;
    }

    private void interrupt(Predicate<QueuedTask> matches) {
        for (QueuedTask task : workers.runningTasks()) {
            if (matches.test(task) && task.runner != null) {
                task.runner.interrupt();
            }
        }
    }

    /** If a task is about to wait for another, this frees its core for that one, and gives true. {@link #endWait} must follow. */
    boolean beginWait(SubmittedTask task) {
        TaskWorkers.Worker worker = workers.current();
        if (worker != null) {
            synchronized (this) {
                if (task.deaths == 0 && TaskQueue.remove(task)) {
                    awaited.addFirst(task);
                }
                workers.setAwaiting(worker, true);
                dispatch();
            }
        }
        return worker != null;
    }

    synchronized void endWait() {
        workers.setAwaiting(Objects.requireNonNull(workers.current()), false);
    }

    /** Fails the tasks that wait for a thread which this node cannot give them. */
    void refuseAll(AsyncFailure failure) {
        List<QueuedTask> refused;
        synchronized (this) {
            refused = select(task -> true);
            refused.forEach(TaskQueue::remove);
        }
        refused.forEach(task -> task.refuse(failure));
    }

    /** Serves another node. */
    synchronized void accept(TaskService service, AsyncRequest request) {
        int origin = request.origin;
        long[] primitives = request.primitives;
        boolean hasMore = false;
        switch (service) {
            case RUN -> {
                ReceivedTask task = new ReceivedTask(async, request);
                (task.priority == Priority.NESTED ? awaited : pinned).addLast(task);
                if (job.isDead(origin)) {
                    task.giveBack();
                }
                dispatch();
                return;
            }
            case CANCEL -> withdraw(origin, task -> task.number == primitives[0], primitives[1] != 0);
            case STOP -> withdraw(origin, task -> task.executor == primitives[0], true);
            case RECALL -> {
                List<QueuedTask> tasks = pinned.select(sentBy(origin, task -> task.priority == Priority.NORMAL));
                // The newest first, since each goes to the front of the origin's queue.
                for (int i = tasks.size() - 1; i >= tasks.size() / 2; i--) {
                    ((ReceivedTask) tasks.get(i)).giveBack();
                }
                hasMore = tasks.size() > 1;
            }
        }
        async.release(request);
        async.answer(request, new AsyncOutcome(false, hasMore));
    }

    private static Predicate<QueuedTask> sentBy(int origin, Predicate<ReceivedTask> matches) {
        return task -> task instanceof ReceivedTask other && other.request.origin == origin && matches.test(other);
    }

    private void withdraw(int origin, Predicate<ReceivedTask> matches, boolean interrupts) {
        Predicate<QueuedTask> isMeant = sentBy(origin, matches);
        for (TaskQueue<QueuedTask> queue : List.of(awaited, pinned)) {
            queue.select(isMeant).forEach(task -> ((ReceivedTask) task).giveBack());
        }
        if (interrupts) {
            interrupt(isMeant);
        }
    }

    /** Nobody can cancel a dead node's tasks, or use their results. Those that went there come back by themselves. */
    private synchronized void nodeDied(int node) {
        loads.died(node);
        withdraw(node, task -> true, true);
        dispatch();
    }
}
