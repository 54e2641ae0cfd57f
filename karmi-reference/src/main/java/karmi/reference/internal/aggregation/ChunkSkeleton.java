package karmi.reference.internal.aggregation;

import java.util.Objects;
import karmi.reference.Skeleton;
import karmi.reference.internal.call.AbstractCall;
import karmi.reference.internal.call.ServerCall;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/** Runs the calls of a {@link ChunkExecution} at its server, up to the first that throws or must be handed back. */
public final class ChunkSkeleton implements Skeleton {
    /** A dispatcher answers this name with one. */
    public static final String NAME = "a chunk of calls";

    private final AggregationHost host;

    public ChunkSkeleton(AggregationHost host) {
        this.host = host;
    }

    @Override
    public void dispatch(@Nullable Object target, ServerContext request) {
        ParsedScript script;
        ScriptDispatcher dispatcher;
        int size;
        boolean fragile;
        try {
            script = AbstractCall.shapesOf(request).read(request, ParsedScript.class, ParsedScript.READER);
            dispatcher = new ScriptDispatcher(host, request, script);
            size = request.readInt();
            fragile = request.readBoolean();
            dispatcher.context.takeFrom((long[]) Objects.requireNonNull(request.readObject()), (Object[])
                    Objects.requireNonNull(request.readObject()));
            request.closeReceiveCall();
        } catch (RuntimeException unreadable) {
            throw new UnsentReply();
        }
        ((ServerCall) request).leaveTarget();
        int done = 0;
        boolean noisy = false;
        Throwable failure = null;
        long objectNumber = 0;
        // A quiet path can neither move its object nor interrupt, so it stays inside for the next of its kind.
        int inside = -1;
        try {
            while (done < size && !noisy && failure == null) {
                int header = (int) dispatcher.context.nextBits();
                int number = header < 0 ? ~header : header;
                if (header < 0 || number != inside) {
                    dispatcher.leave();
                    objectNumber = header < 0 ? dispatcher.context.nextBits() : objectNumber;
                    if ((done > 0 && dispatcher.mustEnd())
                            || !dispatcher.enterNumbered(script.calls[number], objectNumber)) {
                        break;
                    }
                }
                ParsedScript.Layout layout = script.layoutOf(number);
                inside = layout.call().has(ScriptTerm.QUIET) ? number : -1;
                failure = dispatcher.dispatch(layout.signature());
                if (failure == null) {
                    done++;
                    noisy = fragile && inside < 0 && !dispatcher.wasQuiet(layout.call());
                }
            }
        } finally {
            dispatcher.leave();
        }
        request.openSendResult();
        request.writeInt(done);
        request.writeBoolean(noisy);
        request.writeObject(failure);
        request.closeSendResult();
    }
}
