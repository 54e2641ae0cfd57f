package jp.internal.async;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.DeliveryReceipt;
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

    /** How long an outcome may wait for those that are to follow it. */
    private static final long GATHER_MILLIS = 10;

    final int node;
    final SentCalls sent = new SentCalls();

    private final AsyncNode here;
    private final BatchDelivery delivery;

    // Guarded by this.
    private final ArrayDeque<AsyncRequest> requests = new ArrayDeque<>();
    /** Those that the node only passes on. They need no credit, since a full node must not hold up the calls to others. */
    private final ArrayDeque<AsyncRequest> passing = new ArrayDeque<>();

    private final ArrayDeque<AsyncOutcome> outcomes = new ArrayDeque<>();
    private boolean running;
    private boolean asleep;
    private long credit;

    /** Whether the waiting outcomes must leave at once. */
    private boolean urgent;

    /** Before asking for credit again. It is 0 unless the last delivery asked in vain. */
    private long pauseMillis;

    /** The weight of the first request that the delivery under way has left behind, or 0. */
    private long wanted;

    /** Set once the node is dead. */
    private @Nullable AsyncFailure death;

    AsyncSender(AsyncNode here, int node) {
        this.here = here;
        this.node = node;
        delivery = new BatchDelivery(here, node, sent);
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
        boolean direct = request.destination == AsyncRequest.DIRECT;
        AsyncFailure failure = getReady(pauseMillis == 0 || !direct);
        if (failure == null) {
            (direct ? requests : passing).add(request);
        }
        return failure;
    }

    /**
     * @param following how many more outcomes are likely soon. This one waits until half of all have gathered, which is early
     *     enough for their origin to send more work.
     */
    void add(AsyncOutcome outcome, int following) {
        synchronized (this) {
            urgent |= outcomes.size() >= following || outcome.weight > MOST_WEIGHT / 8 || here.unsent.isFull();
            if (getReady(urgent || outcomes.isEmpty()) == null) {
                here.unsent.add(outcome);
                outcomes.add(outcome);
                return;
            }
        }
        here.receiverFrom(node).noteLost(outcome);
        afterDelivery(outcome);
    }

    private static void afterDelivery(AsyncMessage message) {
        if (message instanceof AsyncOutcome outcome && outcome.afterDelivery != null) {
            outcome.afterDelivery.run();
        }
    }

    private @Nullable AsyncFailure getReady(boolean wake) {
        if (here.job.isDead(node)) {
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
                return AsyncFailure.notRun(AsyncLimits.noThread(here.job.node(), e), null);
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
            for (int i = 0; i < batch.size(); i++) {
                afterDelivery(batch.get(i));
            }
            batch.clear();
        }
    }

    /** Gives false if the thread is to end. The next message then starts another. */
    private synchronized boolean load(List<AsyncMessage> batch) {
        if (outcomes.isEmpty() && passing.isEmpty() && death == null) {
            if (requests.isEmpty()) {
                pauseMillis = 0;
                sleep(sent.oldest() == null ? IDLE_MILLIS : CHECK_MILLIS);
            } else if (pauseMillis > 0) {
                sleep(pauseMillis);
            }
        }
        if (!outcomes.isEmpty() && !urgent && requests.isEmpty() && passing.isEmpty()) {
            sleep(GATHER_MILLIS);
        }
        for (long weight = 0; weight < MOST_WEIGHT && !requests.isEmpty() && requests.element().weight <= credit; ) {
            AsyncRequest request = requests.remove();
            batch.add(request);
            weight += request.weight;
            credit -= request.weight;
        }
        batch.addAll(passing);
        passing.clear();
        wanted = requests.isEmpty() ? 0 : requests.element().weight;
        for (long weight = 0; weight < MOST_WEIGHT && !outcomes.isEmpty(); ) {
            AsyncOutcome outcome = outcomes.remove();
            batch.add(outcome);
            weight += outcome.weight;
            here.unsent.remove(outcome);
        }
        urgent = !outcomes.isEmpty();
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
        if (here.job.isDead(node)) {
            failAllAfterDeath();
        }
    }

    private synchronized void giveUp(List<AsyncMessage> batch, BatchDelivery.Unreachable failure) {
        credit = 0;
        if (here.job.isDead(node)) {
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
                here.receiverFrom(node).noteLost(outcome);
            }
        }
    }

    /** Ends all that was meant for the dead node. It may be repeated. */
    synchronized void failAllAfterDeath() {
        String deathReason = Objects.requireNonNull(here.job.deadNodes().deathReasonOf(node));
        if (sent.oldest() != null) {
            sent.failAll(AsyncFailure.inDoubt(deathReason, null));
        }
        if (death == null) {
            death = AsyncFailure.notRun(deathReason, null);
        }
        failWaiting(death);
        outcomes.forEach(here.unsent::remove);
        outcomes.clear();
        notifyAll();
    }

    /** Only a job that cannot lose a node has {@link #passing} requests, and those stay for the next delivery. */
    private void failWaiting(AsyncFailure failure) {
        while (!requests.isEmpty()) {
            PendingCall<?> pending = requests.remove().pending;
            if (pending != null) {
                pending.fail(failure);
            }
        }
    }
}
