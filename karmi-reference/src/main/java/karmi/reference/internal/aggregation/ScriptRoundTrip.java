package karmi.reference.internal.aggregation;

import karmi.reference.RemoteReference;
import karmi.reference.internal.ShapeCache;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.transport.CallException;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** One round trip of a run or chunk, at its sender. It tells a request of which nothing has run from one that has failed. */
abstract class ScriptRoundTrip {
    /** How many bytes went both ways. */
    long bytes;

    /** Whether the server has read none of it, as opposed to its first target not being there. */
    boolean declined;

    abstract void write(ValueOutput request);

    abstract void read(ValueInput reply);

    /** After {@link #read}: says which calls have run. */
    abstract void tell(CallMeter meter);

    /** Takes what the program must see, once calls may have run. */
    abstract void fail(Throwable failure);

    /** Takes what came in place of a reply. */
    void recover(UnsentReply reply) {
        fail(reply);
    }

    /**
     * Returns false if nothing has run, so that the first call can be made by itself.
     *
     * @param target that call's, if it is at hand
     */
    final boolean make(
            AggregationCaller caller,
            ParsedScript script,
            Operation operation,
            ScriptTerm first,
            @Nullable Object target,
            RemoteReference home) {
        InvocationContext call;
        try {
            call = caller.open(target, home, operation, first.title());
        } catch (Exception unreachable) {
            if (caller.concernsTarget(unreachable)) {
                return false;
            }
            fail(unreachable);
            return true;
        }
        boolean written = false;
        Throwable thrown;
        try {
            long before = ClientCall.bytesMoved(call);
            call.openSendCall();
            ShapeCache.Ticket ticket = script.write(call);
            write(call);
            written = true;
            call.closeSendCall();
            if (call.openReceiveResult()) {
                read(call);
                CallMeter meter = ClientCall.meterOf(call);
                if (meter != null) {
                    tell(meter);
                }
                bytes = ClientCall.bytesMoved(call) - before;
                call.closeReceiveResult();
                ticket.confirm();
                return true;
            }
            thrown = call.readException();
            call.closeReceiveResult();
        } catch (UnsentReply late) {
            call.abandon();
            thrown = late;
        } catch (Throwable failure) {
            if (!written && !(failure instanceof CallException)) {
                call.abandon();
                declined = true;
                return false;
            }
            boolean ran = !(failure instanceof CallException broken) || broken.mayHaveRun();
            String title = ran ? first.title() + ", with the calls that travelled with it," : first.title();
            fail(caller.failed(target, failure, call, title));
            return true;
        }
        return answeredBy(thrown, caller, target);
    }

    private boolean answeredBy(Throwable thrown, AggregationCaller caller, @Nullable Object target) {
        if (thrown instanceof UnsentReply reply) {
            declined = reply.hasRunNothing();
            if (!declined) {
                recover(reply);
            }
            return !declined;
        }
        if (!caller.concernsTarget(thrown)) {
            fail(thrown);
            return true;
        }
        try {
            if (target != null) {
                caller.follow(target, thrown);
            }
        } catch (RuntimeException ignored) {
            // The single call finds the same.
        }
        return false;
    }
}
