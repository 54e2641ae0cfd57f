package karmi.reference.spi;

import java.util.List;
import java.util.function.IntPredicate;
import karmi.reference.Endpoint;
import karmi.reference.internal.call.AbstractCall;
import karmi.reference.internal.call.ClientCall;
import karmi.reference.internal.call.LogicalThread;
import karmi.reference.internal.call.Members;
import karmi.reference.internal.call.ServerCall;
import karmi.transport.InvocationContext;

/**
 * Tells whether something was done within a certain call, under a {@link ClusterMembership}. Both ends of a call can name it by what
 * they know anyway. A trail is a member's number, and then the names of the calls that a thread is serving there.
 */
public final class CallChains {
    // A name's parts.
    private static final int CALLER = 0;
    private static final int DEPTH = 1;
    private static final int CONNECTION = 2;
    private static final int SEQUENCE = 3;
    private static final int NAME = 4;

    private CallChains() {}

    /** Where this thread is now. */
    public static long[] here(Endpoint endpoint) {
        LogicalThread strand = Members.strandOf(endpoint);
        List<ServerCall> served = strand.served();
        long[] trail = new long[1 + NAME * served.size()];
        trail[0] = strand.home.node.id;
        for (int i = 0; i < served.size(); i++) {
            ServerCall call = served.get(i);
            name(trail, 1 + NAME * i, call.connection.visit.endpoint, call);
        }
        return trail;
    }

    /** The trail of this call alone. The thread must have begun no other since it ended. */
    public static long[] of(InvocationContext context) {
        ClientCall call = (ClientCall) context;
        long[] trail = new long[1 + NAME];
        trail[0] = call.connection.peer.number();
        name(trail, 1, call.connection.peer.node.id, call);
        return trail;
    }

    private static void name(long[] trail, int at, long caller, AbstractCall<?> call) {
        trail[at + CALLER] = caller;
        trail[at + DEPTH] = call.depth;
        trail[at + CONNECTION] = call.connection.number;
        trail[at + SEQUENCE] = call.sequence;
    }

    public static int memberOf(long[] trail) {
        return (int) trail[0];
    }

    /**
     * Whether a trail lies within a call of the same logical thread. If the way between them leads through a dead member,
     * nobody knows any more, and it counts as within.
     */
    public static boolean isWithin(long[] trail, long[] call, IntPredicate dead) {
        for (int at = 1; at < trail.length; at += NAME) {
            long caller = trail[at + CALLER];
            long deeper = trail[at + DEPTH] - call[1 + DEPTH];
            boolean same = memberOf(trail) == memberOf(call)
                    && caller == call[1 + CALLER]
                    && trail[at + CONNECTION] == call[1 + CONNECTION]
                    && trail[at + SEQUENCE] == call[1 + SEQUENCE];
            boolean beyond = deeper > 1 || (deeper == 1 && caller == memberOf(call));
            if (same || (beyond && dead.test((int) caller) && dead.test(memberOf(call)))) {
                return true;
            }
        }
        return false;
    }
}
