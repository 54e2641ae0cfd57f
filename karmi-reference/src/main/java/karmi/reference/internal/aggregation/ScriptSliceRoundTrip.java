package karmi.reference.internal.aggregation;

import java.util.Arrays;
import java.util.Objects;
import karmi.reference.RemoteReference;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.serial.CopyException;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import karmi.transport.Operation;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** The messages of a slice, which a caller sends to a server, or that server to another. */
final class ScriptSliceRoundTrip extends ScriptRoundTrip {
    static final Operation OPERATION = new Operation(RunSkeleton.NAME);

    private static final int FAILED = 1;
    private static final int ALONE = 2;
    private static final int HOOKED = 4;

    /** In place of the caller's member, for a slice that must not be forwarded. */
    static final int STAYS = -1;

    /** The same, for one that has been. */
    static final int FORWARDED = -2;

    final ScriptRegisters values;
    final ScriptSliceLayout slice;
    final int from;
    final int to;

    /** The caller's member. The server may forward to any other. */
    final int origin;

    /** Null if the request is to carry all inputs. */
    @Nullable
    SliceForecast forecast;

    /** The result that is being read, or an earlier one that may not be complete yet. */
    private int unfinished;

    ScriptSliceRoundTrip(ScriptRegisters values, int from, int to, int origin) {
        this.values = values;
        this.slice = values.script.sliceFrom(from);
        this.from = from;
        this.to = to;
        this.origin = origin;
        this.unfinished = from;
    }

    /** Leaves the results, and how the slice ended, in the registers. */
    void send(AggregationCaller caller, @Nullable Object target, RemoteReference home) {
        if (!make(caller, values.script, OPERATION, values.script.terms[from], target, home)) {
            values.stop = from;
            values.alone = true;
        }
    }

    @Override
    void tell(CallMeter meter) {
        for (int i = from; i < Math.min(to, values.failure == null ? values.stop : values.stop + 1); i++) {
            if (values.script.terms[i].isCall() && (values.skipped & values.bitOf(i)) == 0) {
                meter.carried(values.script.terms[i].operation(), 1);
            }
        }
    }

    @Override
    void fail(Throwable failure) {
        values.fail(unfinished, failure, false);
    }

    @Override
    void recover(UnsentReply reply) {
        reply.copyTo(values, from, slice);
    }

    @Override
    void write(ValueOutput request) {
        request.writeByte((byte) from);
        request.writeByte((byte) to);
        request.writeInt(origin);
        writeSet(values.fragile, request);
        int named = from;
        for (int i = 0; i < to; i++) {
            if (slice.firstUse[i] < to) {
                if (forecast == null || forecast.isNeeded(i, to)) {
                    values.write(i, request);
                } else {
                    values.writeBlank(i, request);
                }
            }
            if (namesTarget(i)) {
                boolean same = values.memberOf(i) == values.memberOf(named)
                        && values.objectNumberOf(i) == values.objectNumberOf(named);
                request.writeBoolean(same);
                if (!same) {
                    request.writeInt(values.memberOf(i));
                    request.writeLong(values.objectNumberOf(i));
                }
                named = i;
            }
        }
    }

    /** Most are empty, and in shared memory each cache line of a message counts. */
    private static void writeSet(long calls, ValueOutput out) {
        out.writeBoolean(calls != 0);
        if (calls != 0) {
            out.writeLong(calls);
        }
    }

    private static long readSet(ValueInput in) {
        return in.readBoolean() ? in.readLong() : 0;
    }

    /** The request's header names the first. */
    private boolean namesTarget(int term) {
        return term > from && values.script.terms[term].isCall() && slice.namesTargetOf(values.script.terms[term]);
    }

    /** Reads what follows the first term. Throws a runtime exception if it is malformed. */
    static ScriptSliceRoundTrip readRequest(ServerContext request, ParsedScript script, int from, int ownMember) {
        ScriptRegisters values = new ScriptRegisters(script);
        int to = Byte.toUnsignedInt(request.readByte());
        if (!values.script.terms[from].isCall() || to > values.script.terms.length) {
            throw new IllegalArgumentException("A slice must start with a call, and end within its script");
        }
        ScriptSliceRoundTrip trip = new ScriptSliceRoundTrip(values, from, to, request.readInt());
        values.fragile = readSet(request);
        int member = ownMember;
        long objectNumber = ((ServerCall) request).objectNumber();
        values.aim(from, member, objectNumber);
        for (int i = 0; i < to; i++) {
            if (trip.slice.firstUse[i] < to) {
                values.read(i, request);
            }
            if (trip.namesTarget(i)) {
                if (!request.readBoolean()) {
                    member = request.readInt();
                    objectNumber = request.readLong();
                }
                values.aim(i, member, objectNumber);
            }
        }
        return trip;
    }

    /** Whether the reply has a place for this term. */
    private boolean returns(int term, boolean reference) {
        ScriptTerm result = values.script.terms[term];
        return slice.remote[term] && values.script.travelsBack(term) && (result.type() == 'L') == reference;
    }

    /** The primitives come first, since only the reading of an object learns why a reply was given up. */
    void writeReply(AggregationHost host, ServerContext reply) {
        reply.openSendResult();
        reply.writeByte((byte) values.stop);
        reply.writeByte((byte)
                ((values.failure != null ? FAILED : 0) | (values.alone ? ALONE : 0) | (values.hooked ? HOOKED : 0)));
        writeSet(values.noisy, reply);
        if (values.script.skipsCalls) {
            writeSet(values.skipped, reply);
        }
        boolean[] wanted = values.wanted();
        for (int i = from; i < values.stop; i++) {
            if (returns(i, false) && wanted[i]) {
                values.write(i, reply);
            }
        }
        int last = values.stop;
        try {
            for (int i = from; i < values.stop; i++) {
                Object result = values.references[i];
                if (!returns(i, true) || (result != null && !wanted[i] && !isNoticed(i, result, host))) {
                    values.references[i] = null;
                }
                if (returns(i, true)) {
                    last = i;
                    values.write(i, reply);
                }
            }
            if (values.failure != null) {
                last = values.stop;
                reply.writeObject(values.failure);
            }
            reply.closeSendResult();
        } catch (CopyException e) {
            Arrays.fill(values.references, 0, from, null);
            Arrays.fill(values.references, last, values.references.length, null);
            throw new UnsentReply(last, values.bits, values.references, ((ServerCall) reply).translate(e));
        }
    }

    /** A result that has not been copied yet may prove to be uncopyable, or have hooks. */
    private boolean isNoticed(int term, Object result, AggregationHost host) {
        return (term == values.stop - 1
                        && (values.hooked || term == to - 1)
                        && !InertGraphs.isLeaf(result)
                        && !isInert(result, host))
                || result instanceof DeferredOutcome
                || host.mustSend(result);
    }

    static boolean isInert(Object result, AggregationHost host) {
        try {
            host.inertCopier().copy(result);
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }

    @Override
    void read(ValueInput reply) {
        values.stop = Byte.toUnsignedInt(reply.readByte());
        int flags = reply.readByte();
        values.alone = (flags & ALONE) != 0;
        values.hooked = (flags & HOOKED) != 0;
        values.noisy |= readSet(reply);
        values.skipped |= values.script.skipsCalls ? readSet(reply) : 0;
        boolean failed = (flags & FAILED) != 0;
        boolean[] wanted = values.script.wantedFor(failed ? values.script.terms.length : values.stop);
        for (int i = from; i < values.stop; i++) {
            if (returns(i, false) && wanted[i]) {
                values.read(i, reply);
            }
        }
        boolean complete = true;
        for (int i = from; i < values.stop; i++) {
            if (returns(i, true)) {
                unfinished = complete ? i : unfinished;
                values.read(i, reply);
                complete &= InertGraphs.isLeaf(values.references[i]);
            }
        }
        if (failed) {
            unfinished = complete ? values.stop : unfinished;
            values.fail(values.stop, (Throwable) Objects.requireNonNull(reply.readObject()), true);
        }
    }
}
