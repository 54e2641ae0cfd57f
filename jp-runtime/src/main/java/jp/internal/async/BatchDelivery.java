package jp.internal.async;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.gen.Calls;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.async.outcome.DeliveryReceipt;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Gets a sender's batches to their node's {@link AsyncReceiver}, or else ends their calls. It is used by one thread at a time.
 * A message does no harm if it arrives twice, so a delivery whose connection broke is made again.
 */
final class BatchDelivery {
    /** The node is dead, or has not been reached by several deliveries. */
    static final class Unreachable extends Exception {
        private static final long serialVersionUID = 1L;

        Unreachable(Throwable failure) {
            super(failure.getMessage(), failure.getCause(), false, false);
        }
    }

    /** A value of the batch could not be written or read, so its node has taken no part of the batch. */
    static final class BadValue extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BadValue(int node, String doing, CopyException failure) {
            super(
                    "node " + node + " could not " + doing + " it: " + failure.getMessage(),
                    failure.getCause(),
                    false,
                    false);
        }

        static Throwable orOther(int node, String doing, Throwable failure) {
            return failure instanceof CopyException copy ? new BadValue(node, doing, copy) : failure;
        }
    }

    /** Before each repetition. Together they also give the news of a death the time to arrive. */
    private static final int[] PAUSES_MILLIS = {0, 50, 450, 2500};

    private static final String LABEL = "An asynchronous call";
    private static final Operation DELIVER = new Operation(BatchDelivery.class.getName() + Calls.SEPARATOR + "deliver");

    static {
        RuntimeOperation.ofRaw(
                BatchDelivery.class, "deliver", (job, none, call) -> AsyncReceiver.receive(AsyncNode.of(job), call));
    }

    private static final DeliveryReceipt NO_RECEIPT = new DeliveryReceipt(0, null, DeliveryReceipt.NONE_LOST);

    private final AsyncNode here;
    private final int node;
    private final SentCalls sent;
    private long lostAndHeardOf;

    /** The number of the last request that was in a delivery which failed and may yet have arrived. */
    private long lastInDoubt;

    BatchDelivery(AsyncNode here, int node, SentCalls sent) {
        this.here = here;
        this.node = node;
        this.sent = sent;
    }

    /** @param wanted the weight of the next request, or 0 */
    DeliveryReceipt deliver(List<AsyncMessage> batch, long wanted) throws Unreachable {
        try {
            return deliverWithRetries(batch, wanted);
        } catch (RuntimeException | Error e) {
            if (batch.size() == 1) {
                giveUp(batch.get(0), e);
                return NO_RECEIPT;
            }
        }
        // One value that cannot travel must not fail the others.
        DeliveryReceipt last = NO_RECEIPT;
        for (AsyncMessage message : batch) {
            last = deliver(List.of(message), wanted);
        }
        return last;
    }

    /** What it throws unchecked is the fault of a message. */
    private DeliveryReceipt deliverWithRetries(List<AsyncMessage> batch, long wanted) throws Unreachable {
        for (int failures = 0; ; failures++) {
            try {
                return attempt(batch, wanted);
            } catch (Unreachable | RuntimeException | Error e) {
                if (!(e instanceof BadValue)) {
                    lastInDoubt = sent.lastNumber();
                }
                if (!(e instanceof Unreachable) && !batch.isEmpty() && !here.job.isDead(node)) {
                    throw e;
                }
                if (failures == PAUSES_MILLIS.length || !outlives(PAUSES_MILLIS[failures])) {
                    throw new Unreachable(e);
                }
            }
        }
    }

    private boolean outlives(int millis) {
        for (int left = millis; left > 0 && !here.job.isDead(node); left -= 10) {
            Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return !here.job.isDead(node);
    }

    private DeliveryReceipt attempt(List<AsyncMessage> batch, long wanted) throws Unreachable {
        DeliveryReceipt receipt = DeliveryReceipt.fromWire(call(batch, wanted));
        if (receipt.lost().length > 0) {
            AsyncFailure failure = lostOutcome(node);
            for (long number : receipt.lost()) {
                sent.fail(number, failure);
            }
            lostAndHeardOf += receipt.lost().length;
        }
        return receipt;
    }

    /** Only here can a broken connection be told from a hook that throws an {@code IOException} of its own. */
    private @Nullable Object call(List<AsyncMessage> batch, long wanted) throws Unreachable {
        InvocationContext call;
        try {
            call = Calls.open(Objects.requireNonNull(here.job.wayTo(node)), DELIVER, LABEL);
        } catch (RemoteError e) {
            throw new Unreachable(e);
        }
        Throwable thrown;
        try {
            write(batch, wanted, call);
            if (call.openReceiveResult()) {
                Object receipt = call.readObject();
                call.closeReceiveResult();
                return receipt;
            }
            thrown = Calls.thrown(call);
        } catch (CallException e) {
            throw new Unreachable(Calls.failed(e, call, true, LABEL));
        } catch (RuntimeException | Error e) {
            call.abandon();
            throw e;
        }
        throw thrown instanceof RuntimeException failure ? failure : new RemoteError(thrown.toString(), thrown);
    }

    private void write(List<AsyncMessage> batch, long wanted, InvocationContext call) {
        try {
            call.openSendCall();
            call.writeInt(here.job.node());
            call.writeObject(here.relayed.news());
            call.writeLong(wanted);
            call.writeLong(lostAndHeardOf);
            AsyncWireFormat.write(batch, call);
            call.closeSendCall();
        } catch (CopyException e) {
            throw new BadValue(here.job.node(), "write", e);
        }
    }

    static AsyncFailure lostArgument(Throwable failure, boolean mayHaveRun) {
        String reason = "An argument did not arrive, because " + describe(failure);
        return mayHaveRun
                ? AsyncFailure.inDoubt(reason, causeOf(failure))
                : AsyncFailure.notRun(reason, causeOf(failure));
    }

    static AsyncFailure lostOutcome(int node) {
        return AsyncFailure.inDoubt("Node " + node + " could not send its outcome back", null);
    }

    static AsyncOutcome lostValue(AsyncOutcome outcome, Throwable failure) {
        return outcome.undelivered(describe(failure), causeOf(failure));
    }

    private static String describe(Throwable failure) {
        return failure instanceof BadValue ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    private static @Nullable Throwable causeOf(Throwable failure) {
        return failure instanceof BadValue ? failure.getCause() : failure;
    }

    private void giveUp(AsyncMessage message, Throwable failure) throws Unreachable {
        if (!(message instanceof AsyncOutcome outcome)) {
            sent.fail(message.number, lostArgument(failure, message.number <= lastInDoubt));
            return;
        }
        AsyncOutcome news = lostValue(outcome, failure);
        try {
            deliverWithRetries(List.of(news), 0);
        } catch (RuntimeException | Error e) {
            here.receiverFrom(node).noteLost(news);
        }
    }
}
