package jp.internal.objects;

import java.util.concurrent.TimeUnit;
import jp.internal.cluster.Job;
import jp.lang.RemoteError;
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
        static final RuntimeOperation GIVE_WAY = RuntimeOperation.ofStatic(Remote.class, "giveWay", args -> {
            MoveDeadlockAvoidance move = CURRENT.get();
            long id = (Long) args.get(0);
            if (move == null || move.id <= id) {
                return false;
            }
            move.other = new Other(id, (Integer) args.get(1));
            return true;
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
        for (int asked = 0; asked < entry.job().nodeCount(); asked++) {
            if (givesWay(asked, entry, node)) {
                throw new RemoteError("A move gave way to another");
            }
        }
        Remote.AWAIT.callNode(entry.job(), node, entry.id);
    }

    private static boolean givesWay(int asked, ObjectEntry entry, int node) {
        try {
            return Remote.GIVE_WAY.askNode(entry.job(), asked, Boolean.class, entry.id, node);
        } catch (RemoteError nodeIsGone) {
            return false;
        }
    }
}
