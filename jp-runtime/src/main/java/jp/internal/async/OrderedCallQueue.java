package jp.internal.async;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jp.internal.async.limits.ActivitySigns;
import jp.internal.async.limits.GrowingThreadPool;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.objects.Handles;
import jp.internal.placement.InitialPlacement;
import org.jspecify.annotations.Nullable;

/** The waiting calls of one caller to one object. It exists while there are any, and has a thread only while it runs. */
final class OrderedCallQueue implements Runnable {
    /** All queues of a node, and their threads. It guards itself, and the queues' contents. */
    static final class Table {
        private final AsyncNode here;
        private final GrowingThreadPool<OrderedCallQueue> ofDaemons;
        private final GrowingThreadPool<OrderedCallQueue> ofOthers;
        private final Map<CallerAndTarget, OrderedCallQueue> byPair = new HashMap<>();

        Table(AsyncNode here) {
            this.here = here;
            int cores = Runtime.getRuntime().availableProcessors();
            ofDaemons =
                    new GrowingThreadPool<>(here.job.node(), "jp-async-daemon", true, cores, OrderedCallQueue::refuse);
            ofOthers = new GrowingThreadPool<>(here.job.node(), "jp-async", false, cores, OrderedCallQueue::refuse);
        }

        /** Adds a chain of one pair's requests. */
        void add(AsyncRequest first, AsyncRequest last) {
            CallerAndTarget pair = new CallerAndTarget(first.kind);
            OrderedCallQueue fresh = null;
            synchronized (this) {
                OrderedCallQueue queue = byPair.get(pair);
                if (queue == null) {
                    queue = new OrderedCallQueue(this, pair, first.kind);
                    byPair.put(pair, queue);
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
        Set<Long> signs() {
            Set<Long> signs = ofOthers.signs();
            signs.addAll(ofDaemons.signs());
            if (here.unpublished.isFull()) {
                signs.add(ActivitySigns.QUEUED);
            }
            return signs;
        }

        /** Frees the waiting calls of a dead node, which may be behind one that never ends. */
        void dropCallsOf(int origin) {
            synchronized (this) {
                byPair.values().forEach(queue -> queue.drop(origin));
            }
        }
    }

    /** A worker takes calls of no more weight beside its first, so that the rest stays where {@link Table#dropCallsOf} finds it. */
    private static final long MOST_TAKEN = 8 << 10;

    /** An odd constant with well-mixed bits. */
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final Table table;
    private final AsyncNode here;
    private final CallerAndTarget pair;
    private final GrowingThreadPool<OrderedCallQueue> pool;

    /** The same for this pair whenever and wherever it has a queue. */
    private final long nameAsCaller;

    private @Nullable AsyncRequest first;
    private @Nullable AsyncRequest last;

    private OrderedCallQueue(Table table, CallerAndTarget pair, AsyncRequest.Kind kind) {
        this.table = table;
        this.here = table.here;
        this.pair = pair;
        this.pool = kind.daemon() ? table.ofDaemons : table.ofOthers;
        this.nameAsCaller = (kind.caller() + Handles.hashOf(kind.target())) * MIX + 1;
    }

    private void drop(int origin) {
        AsyncRequest request = first;
        first = null;
        last = null;
        while (request != null) {
            AsyncRequest next = request.next;
            request.next = null;
            if (request.pending == null && request.origin == origin) {
                here.received.release(request);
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
        synchronized (table) {
            AsyncRequest chain = first;
            if (chain == null) {
                table.byPair.remove(pair);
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
        synchronized (table) {
            if (first == null) {
                table.byPair.remove(pair);
            }
            return first != null;
        }
    }

    @Override
    public void run() {
        here.caller().name = nameAsCaller;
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
        OutcomeBacklog backlog = request.pending != null ? here.unpublished : here.unsent;
        if (backlog.isFull()) {
            pool.holdBack(backlog::awaitRoom);
        }
        if (request.pending == null && here.job.isDead(request.origin)) {
            here.received.release(request);
            return;
        }
        AsyncOutcome outcome = RequestRunner.run(here, request);
        // Like a thread of its own, a call leaves nothing to the next.
        Thread.interrupted();
        InitialPlacement.setTarget(-1);
        pool.noteEnd();
        end(request, outcome);
    }

    private void end(AsyncRequest request, AsyncOutcome outcome) {
        if (request.pending != null) {
            request.pending.end(outcome);
        } else {
            here.release(request);
            if (request.root == AsyncRequest.DIRECT) {
                here.answer(request, outcome);
            } else {
                here.answerThroughTree(request, outcome);
            }
        }
    }
}
