package jp.internal.async;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jp.gen.Calls;
import jp.internal.job.Job;
import jp.internal.job.Losses;
import jp.internal.objects.Builtin;
import jp.internal.objects.Placement;
import jp.lang.RemoteError;
import karmi.serial.CopyException;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Gets a courier's batches to their node's {@link Inbox}, or else ends their calls. It is used by one thread at a time.
 * A parcel does no harm if it arrives twice, so a trip whose connection broke is made again.
 */
final class Trips {
    /** The node is dead, or has not been reached by several trips. */
    static final class Unreachable extends Exception {
        private static final long serialVersionUID = 1L;

        Unreachable(Throwable failure) {
            super(failure.getMessage(), failure.getCause(), false, false);
        }
    }

    /** A value of the batch could not be written or read, so its node has taken no part of the batch. */
    static final class BadValue extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BadValue(String doing, CopyException failure) {
            super(
                    "node " + Job.current().node() + " could not " + doing + " it: " + failure.getMessage(),
                    failure.getCause(),
                    false,
                    false);
        }
    }

    /** Before each repetition. Together they also give the news of a death the time to arrive. */
    private static final int[] PAUSES_MILLIS = {0, 50, 450, 2500};

    private static final String LABEL = "An asynchronous call";
    private static final Operation DELIVER = new Operation(Trips.class.getName() + Calls.SEPARATOR + "deliver");

    static {
        Builtin.ofSkeleton(Trips.class, "deliver", (none, call) -> Inbox.receive(call));
    }

    private static final Receipt NO_RECEIPT = new Receipt(0, null, Receipt.NONE_LOST);

    private final int node;
    private final Sent sent;
    private long lostAndHeardOf;

    /** The number of the last request that was in a trip which failed and may yet have arrived. */
    private long lastInDoubt;

    Trips(int node, Sent sent) {
        this.node = node;
        this.sent = sent;
    }

    /** @param wanted the weight of the next request, or 0 */
    Receipt deliver(List<Parcel> batch, long wanted) throws Unreachable {
        try {
            return insist(batch, wanted);
        } catch (RuntimeException | Error e) {
            if (batch.size() == 1) {
                giveUp(batch.get(0), e);
                return NO_RECEIPT;
            }
        }
        // One value that cannot travel must not fail the others.
        Receipt last = NO_RECEIPT;
        for (Parcel parcel : batch) {
            last = deliver(List.of(parcel), wanted);
        }
        return last;
    }

    /** What it throws unchecked is the fault of a parcel. */
    private Receipt insist(List<Parcel> batch, long wanted) throws Unreachable {
        for (int failures = 0; ; failures++) {
            try {
                return attempt(batch, wanted);
            } catch (Unreachable | RuntimeException | Error e) {
                if (!(e instanceof BadValue)) {
                    lastInDoubt = sent.lastNumber();
                }
                if (!(e instanceof Unreachable) && !batch.isEmpty() && !Losses.isDead(node)) {
                    throw e;
                }
                if (failures == PAUSES_MILLIS.length || !outlives(PAUSES_MILLIS[failures])) {
                    throw new Unreachable(e);
                }
            }
        }
    }

    private boolean outlives(int millis) {
        for (int left = millis; left > 0 && !Losses.isDead(node); left -= 10) {
            Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return !Losses.isDead(node);
    }

    private Receipt attempt(List<Parcel> batch, long wanted) throws Unreachable {
        Receipt receipt = Receipt.fromWire(call(batch, wanted));
        if (receipt.lost().length > 0) {
            Failure failure = Failure.inDoubt("Node " + node + " could not send its outcome back", null);
            for (long number : receipt.lost()) {
                sent.fail(number, failure);
            }
            lostAndHeardOf += receipt.lost().length;
        }
        return receipt;
    }

    /** Only here can a broken connection be told from a hook that throws an {@code IOException} of its own. */
    private @Nullable Object call(List<Parcel> batch, long wanted) throws Unreachable {
        InvocationContext call;
        try {
            call = Calls.open(Objects.requireNonNull(Placement.wayTo(node)), DELIVER, LABEL);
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

    private void write(List<Parcel> batch, long wanted, InvocationContext call) {
        try {
            call.openSendCall();
            call.writeInt(Job.current().node());
            call.writeObject(Relays.news());
            call.writeLong(wanted);
            call.writeLong(lostAndHeardOf);
            Batches.write(batch, call);
            call.closeSendCall();
        } catch (CopyException e) {
            throw new BadValue("write", e);
        }
    }

    private void giveUp(Parcel parcel, Throwable failure) throws Unreachable {
        String why = failure instanceof BadValue ? failure.getMessage() : failure.toString();
        Throwable cause = failure instanceof BadValue ? failure.getCause() : failure;
        if (!(parcel instanceof Outcome outcome)) {
            String reason = "An argument did not arrive, because " + why;
            sent.fail(
                    parcel.number,
                    parcel.number > lastInDoubt ? Failure.notRun(reason, cause) : Failure.inDoubt(reason, cause));
            return;
        }
        String what = outcome.failed && outcome.value != null
                ? "the " + outcome.value.getClass().getName() + " that it threw"
                : "its result";
        Outcome news = new Outcome(
                true, Failure.error("The call has run, but " + what + " did not arrive, because " + why, cause, true));
        news.number = outcome.number;
        try {
            insist(List.of(news), 0);
        } catch (RuntimeException | Error e) {
            Inbox.from(node).noteLost(news);
        }
    }
}
