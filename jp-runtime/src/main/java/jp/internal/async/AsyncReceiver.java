package jp.internal.async;

import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.async.limits.AsyncLimits;
import jp.internal.async.limits.StallDetector;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.DeliveryReceipt;
import jp.internal.async.outcome.SealedValues;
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

    /** What all receivers of a node share. It guards {@link #promised}, and each receiver's part of that. */
    static final class Budget {
        /** What each node may send without asking. It is not counted, so all of them together pass the limit by an eighth. */
        private final long standingCredit;

        private final AtomicLong taken = new AtomicLong();
        private final AtomicLong ended = new AtomicLong();
        private final StallDetector stall = new StallDetector();
        private long promised;

        Budget(int nodeCount) {
            standingCredit = Math.min(AsyncSender.MOST_WEIGHT, Math.max(1, LIMIT / 8 / nodeCount));
        }

        /** Gives back the room of a request that has run, or never will. */
        void release(AsyncRequest request) {
            ended.addAndGet(request.weight);
        }
    }

    private final AsyncNode here;
    private final Budget budget;
    private final int origin;

    /** The credit that this origin has for one heavy call. */
    private long promised;

    /** Guarded by this. */
    private long lastNumber;

    /** The calls whose outcomes could not be sent, until the origin has heard of them. Guards itself and the count. */
    private final ArrayDeque<Long> lost = new ArrayDeque<>();

    private long lostAndHeardOf;

    AsyncReceiver(AsyncNode here, int origin) {
        this.here = here;
        this.budget = here.received;
        this.origin = origin;
    }

    /** The skeleton of a delivery. */
    static void receive(AsyncNode here, ServerContext call) {
        AsyncReceiver receiver = here.receiverFrom(call.readInt());
        Object news = call.readObject();
        long wanted = call.readLong();
        long heardOf = call.readLong();
        List<AsyncMessage> messages;
        try {
            messages = AsyncWireFormat.read(call);
            call.closeReceiveCall();
        } catch (CopyException e) {
            throw new BatchDelivery.BadValue(here.job.node(), "read", e);
        }
        here.relayed.hear(news);
        if (here.routes.spreads) {
            messages.forEach(receiver::endIfSealed);
        }
        receiver.take(messages);
        if (here.unpublished.isFull()) {
            here.unpublished.awaitRoom();
        }
        RuntimeOperation.reply(call, receiver.answer(wanted, heardOf).toWire());
    }

    /** Outside the lock, since reading a value can run the program's code. No earlier call on its route is unfinished. */
    private void endIfSealed(AsyncMessage message) {
        if (message instanceof AsyncOutcome outcome
                && outcome.value instanceof SealedValues sealed
                && sealed.to() == here.job.node()) {
            PendingCall<?> pending = here.senderTo(origin).sent.take(outcome.number);
            if (pending != null) {
                pending.end(opened(outcome, sealed));
            }
        }
    }

    private AsyncOutcome opened(AsyncOutcome outcome, SealedValues sealed) {
        try {
            return outcome.with(sealed.open(here.job)[0]);
        } catch (RuntimeException | Error e) {
            return BatchDelivery.lostValue(outcome, BatchDelivery.BadValue.orOther(here.job.node(), "read", e));
        }
    }

    /** Under the lock, so that the repetition of a delivery cannot overtake the delivery. */
    private synchronized void take(List<AsyncMessage> messages) {
        AsyncSender back = here.senderTo(origin);
        AsyncRequest first = null;
        AsyncRequest last = null;
        long weight = 0;
        for (AsyncMessage message : messages) {
            if (!(message instanceof AsyncRequest request)) {
                AsyncOutcome outcome = (AsyncOutcome) message;
                (outcome.firstStep < 0 ? back : here.senderTo(outcome.firstStep)).sent.end(outcome);
                continue;
            }
            if (request.number <= lastNumber) {
                continue;
            }
            request.origin = origin;
            if (request.destination != AsyncRequest.DIRECT) {
                lastNumber = request.number;
                PendingCall.Forwarded.passOn(here, request);
                continue;
            }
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
        lastNumber = Math.max(lastNumber, last.number);
        budget.taken.addAndGet(weight);
        if (first.kind.addressee() instanceof AsyncRequest.Service service) {
            for (AsyncRequest request = first; request != null; ) {
                AsyncRequest next = request.next;
                request.next = null;
                service.accept(here.job, request);
                request = next;
            }
        } else {
            here.queues.add(first, last);
        }
    }

    private DeliveryReceipt answer(long wanted, long heardOf) {
        long credit = grant(wanted);
        String refusal = null;
        if (credit == 0 && wanted > 0 && budget.stall.hasLasted(budget.ended.get(), here::signs)) {
            refusal = "The calls that other nodes have queued on node "
                    + here.job.node() + " weigh all that " + AsyncLimits.RECEIVED_BYTES + " allows, and "
                    + StallDetector.advice();
        }
        return new DeliveryReceipt(credit, refusal, lostSince(heardOf));
    }

    /** Any room is enough for a call of any weight, or a heavy one would starve among light ones. */
    private long grant(long wanted) {
        synchronized (budget) {
            forgetPromise();
            if (budget.taken.get() - budget.ended.get() + budget.promised >= LIMIT || here.job.isDead(origin)) {
                return 0;
            }
            if (wanted <= budget.standingCredit) {
                return budget.standingCredit;
            }
            promised = wanted;
            budget.promised += wanted;
            return wanted;
        }
    }

    private void forgetPromise() {
        synchronized (budget) {
            budget.promised -= promised;
            promised = 0;
        }
    }

    /** The origin makes deliveries while it has unfinished calls, and so learns of this one even if it cannot be called. */
    void noteLost(AsyncOutcome outcome) {
        synchronized (lost) {
            if (!here.job.isDead(origin) && outcome.firstStep < 0) {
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
        here.queues.dropCallsOf(origin);
    }
}
