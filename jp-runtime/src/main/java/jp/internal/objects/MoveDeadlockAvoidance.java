package jp.internal.objects;

import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;
import jp.lang.RemoteError;
import karmi.reference.spi.CallChains;
import org.jspecify.annotations.Nullable;

/**
 * Keeps moves from waiting for each other for ever. Copying an object's fields can call other objects, as when a set is
 * filled with keys that have their own {@code hashCode}, and those may be moving too. Every ring of such waits has a move
 * that waits for an object with a lower id. That move is rolled back, and starts again when the other has ended.
 */
public final class MoveDeadlockAvoidance {
    /** How long a call waits for a move before it asks whether it is part of one itself. Most moves are quicker. */
    static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** In place of a count of moves, says that the object is just moving from or to the node that answers. */
    static final long UNDER_WAY = -2;

    /** At the old home. A logical thread has one Java thread there, whichever node it asks from. */
    private static final ThreadLocal<@Nullable MoveDeadlockAvoidance> CURRENT = new ThreadLocal<>();

    private static final class Remote {
        /** Gives null if the thread's move here gives way, and otherwise the nodes from which the thread has come here. */
        static final RuntimeOperation GIVE_WAY = RuntimeOperation.ofStatic(Remote.class, "giveWay", args -> {
            MoveDeadlockAvoidance move = CURRENT.get();
            long id = (Long) args.get(0);
            if (move == null || move.id <= id) {
                return CallChains.callersIn(args.job().endpoint().cluster().callChain());
            }
            move.other = new Other(id, (Integer) args.get(1));
            return null;
        });

        static final RuntimeOperation AWAIT = RuntimeOperation.ofStatic(Remote.class, "await", args -> {
            ObjectEntry entry = args.table().directory().find((Long) args.get(0));
            if (entry != null) {
                entry.awaitMove(Long.MAX_VALUE);
            }
            return null;
        });
    }

    private record Other(long id, int node) {}

    private final Job job;
    private final long id;
    private final @Nullable MoveDeadlockAvoidance outer = CURRENT.get();
    private @Nullable Other other;

    private MoveDeadlockAvoidance(ObjectEntry entry) {
        job = entry.job();
        id = entry.id;
    }

    /** Says that this thread is moving the object, until {@link #end}. */
    public static MoveDeadlockAvoidance begin(ObjectEntry entry) {
        MoveDeadlockAvoidance move = new MoveDeadlockAvoidance(entry);
        CURRENT.set(move);
        return move;
    }

    public void end() {
        CURRENT.set(outer);
    }

    /** If this move failed because it gave way, waits for the other one and returns true. Its own object must be open. */
    public boolean awaitTurn() {
        if (other == null) {
            return false;
        }
        Remote.AWAIT.callNode(job, other.node, other.id);
        return true;
    }

    /** Waits for a move from or to that node, or throws if the logical thread is making one that must give way. */
    static void await(ObjectEntry entry, int node) {
        // A move that the thread is making is on its stack, so only the nodes that it has come through are asked.
        Job job = entry.job();
        BitSet asked = new BitSet();
        BitSet unasked = new BitSet();
        for (int next = job.node(); next >= 0; next = unasked.nextSetBit(0)) {
            asked.set(next);
            for (int caller : askToGiveWay(next, entry, node)) {
                unasked.set(caller);
            }
            unasked.andNot(asked);
        }
        Remote.AWAIT.callNode(job, node, entry.id);
    }

    /** Gives the nodes to ask next. */
    private static int[] askToGiveWay(int asked, ObjectEntry entry, int node) {
        Object callers;
        try {
            callers = Remote.GIVE_WAY.callNode(entry.job(), asked, entry.id, node);
        } catch (RemoteError nodeIsGone) {
            // Only that node knew where the thread had come from.
            return IntStream.range(0, entry.job().nodeCount()).toArray();
        }
        if (callers == null) {
            throw new RemoteError("A move gave way to another");
        }
        return (int[]) callers;
    }
}
