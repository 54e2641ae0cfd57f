package jp.internal.async;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.limits.StallDetector;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.DeliveryReceipt;
import jp.internal.async.outcome.OutcomeBacklog;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import karmi.serial.CopyException;
import karmi.transport.ServerContext;

/**
 * Takes what one node's {@link AsyncSender} brings. A delivery may come twice, if its answer was lost, so each request is taken once
 * by its number.
 *
 * <p>All receivers together bound the memory of the calls that other nodes have queued here. They do so by credit, and never by
 * holding a delivery, which also carries the outcomes that the queued calls may be waiting for.
 */
final class AsyncReceiver {
    private static final long LIMIT = AsyncLimits.RECEIVED_BYTES.value();

    /** What each node may send without asking. It is not counted, so all of them together pass the limit by an eighth. */
    private static final long STANDING_CREDIT = Math.min(
            AsyncSender.MOST_WEIGHT, Math.max(1, LIMIT / 8 / Job.current().nodeCount()));

    private static final Map<Integer, AsyncReceiver> BY_NODE = new ConcurrentHashMap<>();
    private static final AtomicLong TAKEN = new AtomicLong();
    private static final AtomicLong ENDED = new AtomicLong();
    private static final StallDetector STALL = new StallDetector();

    /** Guards {@link #allPromised}, and each receiver's part of it. */
    private static final Object CREDIT = new Object();

    private static long allPromised;

    private final int origin;

    /** The credit that this origin has for one heavy call. */
    private long promised;

    /** Guarded by this. */
    private long lastNumber;

    /** The calls whose outcomes could not be sent, until the origin has heard of them. Guards itself and the count. */
    private final ArrayDeque<Long> lost = new ArrayDeque<>();

    private long lostAndHeardOf;

    private AsyncReceiver(int origin) {
        this.origin = origin;
    }

    static AsyncReceiver from(int node) {
        return BY_NODE.computeIfAbsent(node, AsyncReceiver::new);
    }

    /** The skeleton of a delivery. */
    static void receive(ServerContext call) {
        AsyncReceiver receiver = from(call.readInt());
        Object news = call.readObject();
        long wanted = call.readLong();
        long heardOf = call.readLong();
        List<AsyncMessage> messages;
        try {
            messages = AsyncWireFormat.read(call);
            call.closeReceiveCall();
        } catch (CopyException e) {
            throw new BatchDelivery.BadValue("read", e);
        }
        RelayedCalls.hear(news);
        receiver.take(messages);
        if (OutcomeBacklog.UNPUBLISHED.isFull()) {
            OutcomeBacklog.UNPUBLISHED.awaitRoom();
        }
        RuntimeOperation.reply(call, receiver.answer(wanted, heardOf).toWire());
    }

    /** Gives back the room of a request that has run, or never will. */
    static void release(AsyncRequest request) {
        ENDED.addAndGet(request.weight);
    }

    /** Under the lock, so that the repetition of a delivery cannot overtake the delivery. */
    private synchronized void take(List<AsyncMessage> messages) {
        AsyncSender back = AsyncSender.to(origin);
        AsyncRequest first = null;
        AsyncRequest last = null;
        long weight = 0;
        for (AsyncMessage message : messages) {
            if (!(message instanceof AsyncRequest request)) {
                back.sent.end((AsyncOutcome) message);
                continue;
            }
            if (request.number <= lastNumber) {
                continue;
            }
            request.origin = origin;
            if (first != null && last != null && !AsyncWireFormat.isSame(last.kind, request.kind)) {
                handOver(first, last, weight);
                first = null;
            }
            if (first == null || last == null) {
                first = request;
                weight = 0;
            } else {
                last.next = request;
            }
            last = request;
            weight += request.weight;
        }
        if (first != null && last != null) {
            handOver(first, last, weight);
        }
    }

    private void handOver(AsyncRequest first, AsyncRequest last, long weight) {
        lastNumber = last.number;
        TAKEN.addAndGet(weight);
        OrderedCallQueue.add(first, last);
    }

    private DeliveryReceipt answer(long wanted, long heardOf) {
        long credit = grant(wanted);
        String refusal = null;
        if (credit == 0 && wanted > 0 && STALL.hasLasted(ENDED.get(), OrderedCallQueue::signs)) {
            refusal = "The calls that other nodes have queued on node "
                    + Job.current().node() + " weigh all that " + AsyncLimits.RECEIVED_BYTES + " allows, and "
                    + StallDetector.advice();
        }
        return new DeliveryReceipt(credit, refusal, lostSince(heardOf));
    }

    /** Any room is enough for a call of any weight, or a heavy one would starve among light ones. */
    private long grant(long wanted) {
        synchronized (CREDIT) {
            forgetPromise();
            if (TAKEN.get() - ENDED.get() + allPromised >= LIMIT
                    || Job.current().isDead(origin)) {
                return 0;
            }
            if (wanted <= STANDING_CREDIT) {
                return STANDING_CREDIT;
            }
            promised = wanted;
            allPromised += wanted;
            return wanted;
        }
    }

    private void forgetPromise() {
        synchronized (CREDIT) {
            allPromised -= promised;
            promised = 0;
        }
    }

    /** The origin makes deliveries while it has unfinished calls, and so learns of this one even if it cannot be called. */
    void noteLost(AsyncOutcome outcome) {
        synchronized (lost) {
            if (!Job.current().isDead(origin)) {
                lost.add(outcome.number);
            }
        }
    }

    private long[] lostSince(long heardOf) {
        synchronized (lost) {
            for (; lostAndHeardOf < heardOf && !lost.isEmpty(); lostAndHeardOf++) {
                lost.remove();
            }
            return lost.isEmpty()
                    ? DeliveryReceipt.NONE_LOST
                    : lost.stream().mapToLong(Long::longValue).toArray();
        }
    }

    void originDied() {
        forgetPromise();
        synchronized (lost) {
            lost.clear();
        }
        OrderedCallQueue.dropCallsOf(origin);
    }
}
