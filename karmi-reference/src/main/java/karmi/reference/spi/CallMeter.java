package karmi.reference.spi;

import karmi.reference.internal.call.ClientCall;
import karmi.transport.InvocationContext;

/** Measures one call at its caller. The calls that nest in it are not included, though they may share its connection. */
public abstract class CallMeter {
    // The payload of the frames so far. These are fields, so that counting needs no stack in the middle of a frame.
    public long sent;
    public long received;

    protected CallMeter() {}

    /** The member that an open call goes to, or -1 if the context only records the call. */
    public static int memberOf(InvocationContext call) {
        return call instanceof ClientCall client ? client.member() : -1;
    }

    /** Starts to measure a call that has a {@link #memberOf member}, and of which nothing has been sent. */
    protected final void attachTo(InvocationContext call) {
        ((ClientCall) call).measureWith(this);
    }

    /** The round trip has made several calls, and so many of them were of this operation. */
    public abstract void carried(String operation, int times);

    /** The call is over, in whatever way. This comes once. */
    public abstract void ended();
}
