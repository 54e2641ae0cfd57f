package karmi.reference.internal.runs;

import karmi.reference.internal.Reading;
import karmi.reference.internal.Serving;
import karmi.reference.internal.ShapeCache;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Runs a leg of a {@link Run} at its server, and sends on what is for other servers. */
public final class RunSkeleton implements Reading {
    /** A dispatcher answers this name with one. */
    public static final String NAME = "a run of calls";

    private final RunHost host;

    public RunSkeleton(RunHost host) {
        this.host = host;
    }

    @Override
    public void dispatch(@Nullable Object target, ServerContext call) {
        LegTrip request = read(call);
        if (request == null) {
            ParkedValue.handOver(call);
            return;
        }
        Serving.leaveTarget(call);
        new Runner(host, call, request).run();
        request.writeReply(host, call);
    }

    /** Null if the request is for a {@link ParkedValue}. */
    private @Nullable LegTrip read(ServerContext call) {
        try {
            RunCaller forwarder = host.forwarder();
            Script script = ShapeCache.read(call, Script.class, Script.READER);
            int from = Byte.toUnsignedInt(call.readByte());
            if (from == ParkedValue.FETCH && forwarder != null) {
                return null;
            }
            LegTrip request = LegTrip.readRequest(call, script, from, forwarder == null ? -1 : forwarder.member());
            call.closeReceiveCall();
            return request;
        } catch (RuntimeException unreadable) {
            throw new Unsent();
        }
    }
}
