package jp.internal.async;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jp.internal.async.limits.GrowingThreadPool;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.async.outcome.SealedValues;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.cluster.NodeTree;
import org.jspecify.annotations.Nullable;

/** All that one node keeps for asynchronous calls: for those that it starts, and for those that it runs. */
public final class AsyncNode {
    private static final NodeLocal<AsyncNode> OF_NODE = new NodeLocal<>() {
        @Override
        protected AsyncNode create(Job job) {
            AsyncNode here = new AsyncNode(job);
            job.deadNodes().observe(dead -> {
                here.senderTo(dead).failAllAfterDeath();
                here.receiverFrom(dead).originDied();
            });
            return here;
        }
    };

    final Job job;
    final StartedCallBudget budget;
    final StickyRoutes routes;
    final RelayedCalls relayed;
    final OrderedCallQueue.Table queues;
    final AsyncReceiver.Budget received;

    /** The outcomes that senders have yet to take away. */
    final OutcomeBacklog unsent = new OutcomeBacklog();

    /** The outcomes whose futures have yet to be completed. */
    final OutcomeBacklog unpublished = new OutcomeBacklog();

    /** By the names of their operations. */
    final Map<String, RequestRunner.Method> methods = new ConcurrentHashMap<>();

    final AsyncCaller serviceCaller = new AsyncCaller(this, false, false);

    /** Those in which services run their requests. */
    private final List<GrowingThreadPool<?>> servicePools = new CopyOnWriteArrayList<>();

    private final ThreadLocal<AsyncCaller> callers = ThreadLocal.withInitial(() -> new AsyncCaller(this));
    private final Map<Integer, AsyncSender> senders = new ConcurrentHashMap<>();
    private final Map<Integer, AsyncReceiver> receivers = new ConcurrentHashMap<>();
    private final FutureCompleter daemonsCompleter;
    private final FutureCompleter othersCompleter;

    private AsyncNode(Job job) {
        this.job = job;
        budget = new StartedCallBudget(this);
        routes = new StickyRoutes(job);
        relayed = new RelayedCalls(job);
        queues = new OrderedCallQueue.Table(this);
        received = new AsyncReceiver.Budget(job.nodeCount());
        daemonsCompleter = new FutureCompleter(job.node(), true);
        othersCompleter = new FutureCompleter(job.node(), false);
    }

    public static AsyncNode of(Job job) {
        return OF_NODE.get(job);
    }

    /** The current thread, as one that starts calls on this node. */
    public AsyncCaller caller() {
        return callers.get();
    }

    /**
     * The title, such as {@code Worker.solve}, of a call that is queued for another node or was sent there and has not
     * ended; or null. It makes no call and starts no thread.
     */
    public @Nullable String titleOfCallTo(int node) {
        AsyncSender sender = senders.get(node);
        PendingCall<?> pending = sender == null ? null : sender.oldestCall();
        return pending == null ? null : AsyncFailure.titleOf(pending.operation);
    }

    /** The weight of the calls and tasks that this node has started, and that have not ended. */
    public long unfinishedWeight() {
        return budget.used();
    }

    /** Starts a request on its way down the tree whose root is this node. Gives null, or why it was not taken. */
    @Nullable
    AsyncFailure spread(AsyncRequest request, int node) {
        AsyncRequest passing = request;
        try {
            if (!Stream.of(request.objects).allMatch(SealedValues::isPlain)) {
                passing = request.with(SealedValues.of(job, node, request.objects));
            }
        } catch (RuntimeException | Error e) {
            return BatchDelivery.lostArgument(BatchDelivery.BadValue.orOther(job.node(), "write", e), false);
        }
        passing.root = job.node();
        passing.destination = node;
        return sendDown(passing);
    }

    /** Sends a request on its next step down a tree. Gives null, or why it was not taken. */
    @Nullable
    AsyncFailure sendDown(AsyncRequest request) {
        int next = NodeTree.nextDown(request.root, job.node(), request.destination, job.nodeCount());
        if (next == request.destination) {
            request.destination = AsyncRequest.DIRECT;
        }
        return senderTo(next).add(request);
    }

    /**
     * Sends the outcome of a call that has come through a tree. A large one goes straight to the caller's node, so that the limits of
     * both nodes hold. The tree then gets a failure, which only counts if that delivery has failed.
     */
    void answerThroughTree(AsyncRequest request, AsyncOutcome outcome) {
        if (outcome.weight > StickyRoutes.HEAVIEST_SPREAD) {
            outcome.number = request.firstNumber;
            outcome.firstStep = NodeTree.nextDown(request.root, request.root, job.node(), job.nodeCount());
            outcome.afterDelivery =
                    () -> answer(request, BatchDelivery.lostOutcome(job.node()).outcomeOf(request.kind.operation()));
            senderTo(request.root).add(outcome, 0);
            return;
        }
        AsyncOutcome passing = outcome;
        try {
            if (!outcome.abandoned && !SealedValues.isPlain(outcome.value)) {
                passing = outcome.with(SealedValues.of(job, request.root, new Object[] {outcome.value}));
            }
        } catch (RuntimeException | Error e) {
            passing = BatchDelivery.lostValue(outcome, BatchDelivery.BadValue.orOther(job.node(), "write", e));
        }
        answer(request, passing);
    }

    /** Comes before the first {@link #request}. Gives null, or why no answer could be taken. */
    public @Nullable AsyncFailure getReady() {
        return othersCompleter.getReady();
    }

    /**
     * Sends a request to a service on another node. It does not wait, and runs none of the caller's code.
     *
     * @param objects nothing may change them afterwards
     * @param weight about how many bytes the objects take
     * @param pending gets the answer or the failure; null if the service gives no answer
     */
    public void request(
            int node,
            AsyncRequest.Service service,
            long[] primitives,
            @Nullable Object[] objects,
            long weight,
            @Nullable PendingCall<?> pending) {
        AsyncRequest request =
                new AsyncRequest(new AsyncRequest.Kind(0, false, service, "", true), primitives, objects);
        request.weight += weight;
        request.pending = pending;
        AsyncFailure failure = senderTo(node).add(request);
        if (failure != null && pending != null) {
            pending.fail(failure);
        }
    }

    /** Gives back the room of a request from another node. */
    public void release(AsyncRequest request) {
        received.release(request);
    }

    /** Sends the outcome of a request from another node. It does not wait. */
    public void answer(AsyncRequest request, AsyncOutcome outcome) {
        answer(request, outcome, 0);
    }

    /** The same, where so many requests are waiting to run. The outcome may then wait some milliseconds to share a message. */
    public void answer(AsyncRequest request, AsyncOutcome outcome, int following) {
        outcome.number = request.number;
        senderTo(request.origin).add(outcome, following);
    }

    /** The outcomes that senders have yet to take away. While it is full, a service must make no more. */
    public OutcomeBacklog unsent() {
        return unsent;
    }

    /** Has a pool's work count as progress for those who wait at a limit. */
    public void watch(GrowingThreadPool<?> servicePool) {
        servicePools.add(servicePool);
    }

    Set<Long> signs() {
        Set<Long> signs = queues.signs();
        servicePools.forEach(pool -> signs.addAll(pool.signs()));
        return signs;
    }

    AsyncSender senderTo(int node) {
        AsyncSender sender = senders.get(node);
        return sender != null ? sender : senders.computeIfAbsent(node, to -> new AsyncSender(this, to));
    }

    Collection<AsyncSender> senders() {
        return senders.values();
    }

    AsyncReceiver receiverFrom(int node) {
        AsyncReceiver receiver = receivers.get(node);
        return receiver != null ? receiver : receivers.computeIfAbsent(node, from -> new AsyncReceiver(this, from));
    }

    FutureCompleter completer(boolean daemon) {
        return daemon ? daemonsCompleter : othersCompleter;
    }
}
