package karmi.reference.internal.aggregation;

import karmi.reference.internal.call.AbstractCall;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Runs a slice of a {@link RunExecution} at its server, and sends on what is for other servers. */
public final class RunSkeleton implements ReadOnlySkeleton {
    /** A dispatcher answers this name with one. */
    public static final String NAME = "a run of calls";

    private final AggregationHost host;

    public RunSkeleton(AggregationHost host) {
        this.host = host;
    }

    @Override
    public void dispatch(@Nullable Object target, ServerContext call) {
        ScriptSliceRoundTrip request = read(call);
        if (request == null) {
            DeferredOutcome.handOver(call);
            return;
        }
        ((ServerCall) call).leaveTarget();
        new ScriptSliceExecutor(host, call, request).run();
        request.writeReply(host, call);
    }

    /** Null if the request is for a {@link DeferredOutcome}. */
    private @Nullable ScriptSliceRoundTrip read(ServerContext call) {
        try {
            AggregationCaller forwarder = host.forwarder();
            ParsedScript script = AbstractCall.shapesOf(call).read(call, ParsedScript.class, ParsedScript.READER);
            int from = Byte.toUnsignedInt(call.readByte());
            if (from == DeferredOutcome.FETCH && forwarder != null) {
                return null;
            }
            ScriptSliceRoundTrip request =
                    ScriptSliceRoundTrip.readRequest(call, script, from, forwarder == null ? -1 : forwarder.member());
            call.closeReceiveCall();
            return request;
        } catch (RuntimeException unreadable) {
            throw new UnsentReply();
        }
    }
}
