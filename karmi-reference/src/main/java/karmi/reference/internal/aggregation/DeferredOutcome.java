package karmi.reference.internal.aggregation;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.aggregation.ScriptText;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.transport.ServerContext;

/**
 * Stands for a forwarded call's result or exception that is not {@link InertGraphs}, and so must not pass through the first server. The
 * value waits where it was made, and the caller fetches it. This is an exception so that it can take the place of either.
 */
final class DeferredOutcome extends RuntimeException {
    /** A request for a value has this in place of a slice's first term. */
    static final int FETCH = ScriptText.MOST_TERMS;

    private static final long serialVersionUID = 1L;
    private static final Map<Long, Object> WAITING = new ConcurrentHashMap<>();
    private static final AtomicLong NUMBERS = new AtomicLong();

    private final int member;
    private final long number = NUMBERS.incrementAndGet();

    DeferredOutcome(Object value, int member) {
        super("The outcome of a forwarded call has not been fetched", null, false, false);
        this.member = member;
        WAITING.put(number, value);
    }

    /** At the caller: if the slice has ended in a deferred outcome, puts the real one in its place. */
    static void fetch(ScriptRegisters values, AggregationCaller caller) {
        int call = values.failure != null ? values.stop : values.stop - 1;
        Object last = values.failure != null ? values.failure : values.hooked ? values.references[call] : null;
        if (last instanceof DeferredOutcome deferred) {
            Fetch trip = new Fetch(values, call, deferred.number);
            ScriptTerm term = values.script.terms[call];
            RemoteReference home = caller.referenceTo(deferred.member, Endpoint.NO_TARGET);
            if (!trip.make(caller, values.script, ScriptSliceRoundTrip.OPERATION, term, null, home)) {
                trip.fail(deferred);
            }
        }
    }

    private static final class Fetch extends ScriptRoundTrip {
        private final ScriptRegisters values;
        private final int call;
        private final long number;

        Fetch(ScriptRegisters values, int call, long number) {
            this.values = values;
            this.call = call;
            this.number = number;
        }

        @Override
        void write(ValueOutput request) {
            request.writeByte((byte) FETCH);
            request.writeLong(number);
        }

        @Override
        void read(ValueInput reply) {
            if (values.failure == null) {
                values.read(call, reply);
            } else {
                values.fail(call, (Throwable) Objects.requireNonNull(reply.readObject()), true);
            }
        }

        @Override
        void tell(CallMeter meter) {}

        @Override
        void fail(Throwable failure) {
            values.fail(call, failure, false);
        }
    }

    /** Answers the rest of a {@link #FETCH} request, and forgets the value. */
    static void handOver(ServerContext request) {
        Object value = Objects.requireNonNull(WAITING.remove(request.readLong()), "No such outcome is waiting");
        request.closeReceiveCall();
        request.openSendResult();
        request.writeObject(value);
        request.closeSendResult();
    }
}
