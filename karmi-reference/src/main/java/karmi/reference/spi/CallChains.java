package karmi.reference.spi;

import java.util.function.IntPredicate;
import karmi.reference.internal.call.ClientCall;
import karmi.transport.InvocationContext;

/**
 * Tells whether something was done within a certain call, in a cluster. Both ends of a call can name it by what
 * they know anyway. A chain is a member's number, and then the names of the calls that a thread is serving there.
 */
public final class CallChains {
    // A name's parts.
    private static final int CALLER = 0;
    private static final int DEPTH = 1;
    private static final int CONNECTION = 2;
    private static final int SEQUENCE = 3;
    private static final int NAME = 4;

    private CallChains() {}

    /** The chain of this call alone. The thread must have begun no other since it ended. */
    public static long[] of(InvocationContext context) {
        return ((ClientCall) context).chain();
    }

    /** Makes room for the chain of so many calls that a thread is serving on a member. */
    public static long[] allocate(long member, int calls) {
        long[] chain = new long[1 + NAME * calls];
        chain[0] = member;
        return chain;
    }

    /** Names one of those calls. */
    public static void set(long[] chain, int call, long caller, int depth, int connection, long sequence) {
        int at = 1 + NAME * call;
        chain[at + CALLER] = caller;
        chain[at + DEPTH] = depth;
        chain[at + CONNECTION] = connection;
        chain[at + SEQUENCE] = sequence;
    }

    /** The member that made each call of a chain. */
    public static int[] callersIn(long[] chain) {
        int[] callers = new int[chain.length / NAME];
        for (int call = 0; call < callers.length; call++) {
            callers[call] = (int) chain[1 + NAME * call + CALLER];
        }
        return callers;
    }

    public static int memberOf(long[] chain) {
        return (int) chain[0];
    }

    /**
     * Whether a chain lies within a call of the same logical thread. If the way between them leads through a dead member,
     * nobody knows any more, and it counts as within.
     */
    public static boolean isWithin(long[] chain, long[] call, IntPredicate dead) {
        for (int at = 1; at < chain.length; at += NAME) {
            long caller = chain[at + CALLER];
            long deeper = chain[at + DEPTH] - call[1 + DEPTH];
            boolean same = memberOf(chain) == memberOf(call)
                    && caller == call[1 + CALLER]
                    && chain[at + CONNECTION] == call[1 + CONNECTION]
                    && chain[at + SEQUENCE] == call[1 + SEQUENCE];
            boolean beyond = deeper > 1 || (deeper == 1 && caller == memberOf(call));
            if (same || (beyond && dead.test((int) caller) && dead.test(memberOf(call)))) {
                return true;
            }
        }
        return false;
    }
}
