package jp.internal.async;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jp.internal.async.limits.ActivitySigns;
import jp.internal.async.limits.GrowingThreadPool;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.cluster.Job;
import jp.internal.objects.Handles;
import jp.internal.placement.InitialPlacement;
import org.jspecify.annotations.Nullable;

/** The waiting calls of one caller to one object. It exists while there are any, and has a thread only while it runs. */
final class OrderedCallQueue implements Runnable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final GrowingThreadPool<OrderedCallQueue> OF_DAEMONS =
            new GrowingThreadPool<>("jp-async-daemon", true, CORES, OrderedCallQueue::refuse);
    private static final GrowingThreadPool<OrderedCallQueue> OF_OTHERS =
            new GrowingThreadPool<>("jp-async", false, CORES, OrderedCallQueue::refuse);

    /** A worker takes calls of no more weight beside its first, so that the rest stays where {@link #dropCallsOf} finds it. */
    private static final long MOST_TAKEN = 8 << 10;

    /** Guards itself, and the queues' contents. */
    private static final Map<CallerAndTarget, OrderedCallQueue> QUEUES = new HashMap<>();

    /** An odd constant with well-mixed bits. */
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final CallerAndTarget pair;
    private final GrowingThreadPool<OrderedCallQueue> pool;

    /** The same for this pair whenever and wherever it has a queue. */
    private final long nameAsCaller;

    private @Nullable AsyncRequest first;
    private @Nullable AsyncRequest last;

    private OrderedCallQueue(CallerAndTarget pair, AsyncRequest.Kind kind) {
        this.pair = pair;
        this.pool = kind.daemon() ? OF_DAEMONS : OF_OTHERS;
        this.nameAsCaller = (kind.caller() + Handles.hashOf(kind.target())) * MIX + 1;
    }

    /** Adds a chain of one pair's requests. */
    static void add(AsyncRequest first, AsyncRequest last) {
        CallerAndTarget pair = new CallerAndTarget(first.kind);
        OrderedCallQueue fresh = null;
        synchronized (QUEUES) {
            OrderedCallQueue queue = QUEUES.get(pair);
            if (queue == null) {
                queue = new OrderedCallQueue(pair, first.kind);
                QUEUES.put(pair, queue);
                fresh = queue;
            }
            if (queue.last == null) {
                queue.first = first;
            } else {
                queue.last.next = first;
            }
            queue.last = last;
        }
        if (fresh != null) {
            fresh.pool.submit(fresh);
        }
    }

    /** The {@link ActivitySigns} of the calls on this node. */
    static Set<Long> signs() {
        Set<Long> signs = OF_OTHERS.signs();
        signs.addAll(OF_DAEMONS.signs());
        if (OutcomeBacklog.UNPUBLISHED.isFull()) {
            signs.add(ActivitySigns.QUEUED);
        }
        return signs;
    }

    /** Frees the waiting calls of a dead node, which may be behind one that never ends. */
    static void dropCallsOf(int origin) {
        synchronized (QUEUES) {
            QUEUES.values().forEach(queue -> queue.drop(origin));
        }
    }

    private void drop(int origin) {
        AsyncRequest request = first;
        first = null;
        last = null;
        while (request != null) {
            AsyncRequest next = request.next;
            request.next = null;
            if (request.pending == null && request.origin == origin) {
                AsyncReceiver.release(request);
            } else {
                if (last == null) {
                    first = request;
                } else {
                    last.next = request;
                }
                last = request;
            }
            request = next;
        }
    }

    /** Gives a chain of the first that are waiting, or ends the queue. */
    private @Nullable AsyncRequest take() {
        synchronized (QUEUES) {
            AsyncRequest chain = first;
            if (chain == null) {
                QUEUES.remove(pair);
                return null;
            }
            AsyncRequest end = chain;
            for (long room = MOST_TAKEN; end.next != null && end.next.weight <= room; room -= end.weight) {
                end = end.next;
            }
            first = end.next;
            end.next = null;
            if (first == null) {
                last = null;
            }
            return chain;
        }
    }

    /** Ends the queue if it is empty, so that it does not wait for a thread only to find that out. */
    private boolean goesOn() {
        synchronized (QUEUES) {
            if (first == null) {
                QUEUES.remove(pair);
            }
            return first != null;
        }
    }

    @Override
    public void run() {
        AsyncCaller.current().name = nameAsCaller;
        AsyncRequest request = take();
        while (request != null) {
            runOne(request);
            AsyncRequest next = request.next;
            request.next = null;
            if (next == null && pool.hasWaitingTasks()) {
                if (goesOn()) {
                    pool.submit(this);
                }
                return;
            }
            request = next != null ? next : take();
        }
    }

    /** Ends all calls of a queue that can get no thread. */
    private void refuse(AsyncFailure failure) {
        for (AsyncRequest request = take(); request != null; request = request.next != null ? request.next : take()) {
            end(request, failure.outcomeOf(request.kind.operation()));
        }
    }

    private void runOne(AsyncRequest request) {
        OutcomeBacklog backlog = request.pending != null ? OutcomeBacklog.UNPUBLISHED : OutcomeBacklog.UNSENT;
        if (backlog.isFull()) {
            pool.holdBack(backlog::awaitRoom);
        }
        if (request.pending == null && Job.current().isDead(request.origin)) {
            AsyncReceiver.release(request);
            return;
        }
        AsyncOutcome outcome = RequestRunner.run(request);
        // Like a thread of its own, a call leaves nothing to the next.
        Thread.interrupted();
        InitialPlacement.setTarget(-1);
        pool.noteEnd();
        end(request, outcome);
    }

    private static void end(AsyncRequest request, AsyncOutcome outcome) {
        if (request.pending != null) {
            request.pending.end(outcome);
        } else {
            outcome.number = request.number;
            AsyncReceiver.release(request);
            AsyncSender.to(request.origin).add(outcome);
        }
    }
}
