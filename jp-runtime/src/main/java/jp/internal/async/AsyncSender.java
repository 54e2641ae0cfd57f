package jp.internal.async;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.DeliveryReceipt;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.cluster.Job;
import karmi.transport.spi.MiddlewareThread;
import org.jspecify.annotations.Nullable;

/**
 * Carries requests and outcomes to one node, each kind in order. Each delivery is a call that takes whatever gathered during the
 * last, and returns as soon as that is handed over. So a lone message leaves at once, and a stream shares its round trips.
 * Requests wait here for as long as that node's {@link AsyncReceiver} gives no credit, and outcomes then pass them.
 */
final class AsyncSender {
    /** Of a delivery's requests, and of its outcomes. */
    static final long MOST_WEIGHT = 512 << 10;

    private static final long IDLE_MILLIS = 10_000;

    /** While calls are unfinished, an empty delivery this often finds out whether their outcomes can still come. */
    private static final long CHECK_MILLIS = 2000;

    private static final long LONGEST_PAUSE_MILLIS = 32;
    private static final Map<Integer, AsyncSender> BY_NODE = new ConcurrentHashMap<>();

    static {
        Job.current().deadNodes().observe(dead -> {
            to(dead).failAllAfterDeath();
            AsyncReceiver.from(dead).originDied();
        });
    }

    final int node;
    final SentCalls sent = new SentCalls();

    private final BatchDelivery delivery;

    // Guarded by this.
    private final ArrayDeque<AsyncRequest> requests = new ArrayDeque<>();
    private final ArrayDeque<AsyncOutcome> outcomes = new ArrayDeque<>();
    private boolean running;
    private boolean asleep;
    private long credit;

    /** Before asking for credit again. It is 0 unless the last delivery asked in vain. */
    private long pauseMillis;

    /** The weight of the first request that the delivery under way has left behind, or 0. */
    private long wanted;

    /** Set once the node is dead. */
    private @Nullable AsyncFailure death;

    private AsyncSender(int node) {
        this.node = node;
        delivery = new BatchDelivery(node, sent);
    }

    static AsyncSender to(int node) {
        return BY_NODE.computeIfAbsent(node, AsyncSender::new);
    }

    static Collection<AsyncSender> all() {
        return BY_NODE.values();
    }

    static @Nullable PendingCall<?> oldestCallTo(int node) {
        AsyncSender sender = BY_NODE.get(node);
        return sender == null ? null : sender.oldestCall();
    }

    synchronized @Nullable PendingCall<?> oldestCall() {
        PendingCall<?> oldest = sent.oldest();
        return oldest != null || requests.isEmpty() ? oldest : requests.element().pending;
    }

    /** Whether requests are waiting for room on that node. */
    synchronized boolean isHeldUp() {
        return pauseMillis > 0 && !requests.isEmpty();
    }

    /** Gives null, or why the request was not taken. */
    synchronized @Nullable AsyncFailure add(AsyncRequest request) {
        AsyncFailure failure = getReady(pauseMillis == 0);
        if (failure == null) {
            requests.add(request);
        }
        return failure;
    }

    void add(AsyncOutcome outcome) {
        synchronized (this) {
            if (getReady(true) == null) {
                OutcomeBacklog.UNSENT.add(outcome);
                outcomes.add(outcome);
                return;
            }
        }
        AsyncReceiver.from(node).noteLost(outcome);
    }

    private @Nullable AsyncFailure getReady(boolean wake) {
        if (Job.current().isDead(node)) {
            failAllAfterDeath();
            return death;
        }
        if (asleep && wake) {
            asleep = false;
            notifyAll();
        } else if (!running) {
            try {
                new MiddlewareThread("jp-async-sender to node " + node, true) {
                    @Override
                    public void run() {
                        sendLoop();
                    }
                }.start();
            } catch (OutOfMemoryError e) {
                return AsyncFailure.notRun(AsyncLimits.noThread(Job.current().node(), e), null);
            }
            running = true;
        }
        return null;
    }

    private void sendLoop() {
        List<AsyncMessage> batch = new ArrayList<>();
        while (load(batch)) {
            sent.addAll(batch);
            try {
                applyReceipt(delivery.deliver(batch, wanted));
            } catch (BatchDelivery.Unreachable e) {
                giveUp(batch, e);
            }
            batch.clear();
        }
    }

    /** Gives false if the thread is to end. The next message then starts another. */
    private synchronized boolean load(List<AsyncMessage> batch) {
        if (outcomes.isEmpty() && death == null) {
            if (requests.isEmpty()) {
                pauseMillis = 0;
                sleep(sent.oldest() == null ? IDLE_MILLIS : CHECK_MILLIS);
            } else if (pauseMillis > 0) {
                sleep(pauseMillis);
            }
        }
        for (long weight = 0; weight < MOST_WEIGHT && !requests.isEmpty() && requests.element().weight <= credit; ) {
            AsyncRequest request = requests.remove();
            batch.add(request);
            weight += request.weight;
            credit -= request.weight;
        }
        wanted = requests.isEmpty() ? 0 : requests.element().weight;
        for (long weight = 0; weight < MOST_WEIGHT && !outcomes.isEmpty(); ) {
            AsyncOutcome outcome = outcomes.remove();
            batch.add(outcome);
            weight += outcome.weight;
            OutcomeBacklog.UNSENT.remove(outcome);
        }
        running = !batch.isEmpty() || wanted > 0 || sent.oldest() != null;
        return running;
    }

    @SuppressWarnings("WaitNotInLoop") // To wake early only makes a delivery early, or ends an idle thread.
    private void sleep(long millis) {
        asleep = true;
        try {
            wait(millis);
        } catch (InterruptedException e) {
            // A program that interrupts every thread does not mean this one.
        }
        asleep = false;
    }

    private synchronized void applyReceipt(DeliveryReceipt receipt) {
        credit = receipt.credit();
        pauseMillis = credit == 0 && wanted > 0 ? Math.min(LONGEST_PAUSE_MILLIS, 2 * pauseMillis + 1) : 0;
        if (receipt.refusal() != null) {
            failWaiting(AsyncFailure.notRun(receipt.refusal(), null));
        }
        // An answer may have been on its way when the node died, for a batch that was not yet among the sent.
        if (Job.current().isDead(node)) {
            failAllAfterDeath();
        }
    }

    private synchronized void giveUp(List<AsyncMessage> batch, BatchDelivery.Unreachable failure) {
        credit = 0;
        if (Job.current().isDead(node)) {
            failAllAfterDeath();
            return;
        }
        Throwable cause = failure.getCause();
        String reason = "Node " + node + " cannot be reached (" + (cause != null ? cause : failure.getMessage()) + ")";
        // No later delivery will ask after the calls of earlier ones, so those end too.
        sent.failAll(AsyncFailure.inDoubt(reason, cause));
        failWaiting(AsyncFailure.notRun(reason, cause));
        for (AsyncMessage message : batch) {
            if (message instanceof AsyncOutcome outcome) {
                AsyncReceiver.from(node).noteLost(outcome);
            }
        }
    }

    /** Ends all that was meant for the dead node. It may be repeated. */
    private synchronized void failAllAfterDeath() {
        String deathReason = Objects.requireNonNull(Job.current().deadNodes().deathReasonOf(node));
        if (sent.oldest() != null) {
            sent.failAll(AsyncFailure.inDoubt(deathReason, null));
        }
        if (death == null) {
            death = AsyncFailure.notRun(deathReason, null);
        }
        failWaiting(death);
        outcomes.forEach(OutcomeBacklog.UNSENT::remove);
        outcomes.clear();
        notifyAll();
    }

    private void failWaiting(AsyncFailure failure) {
        while (!requests.isEmpty()) {
            Objects.requireNonNull(requests.remove().pending).fail(failure);
        }
    }
}
