package jp.internal.recovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.ServedCall;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a thread in one place when a node on its way dies. That node may have called another, where that method, an orphan,
 * still runs as the same thread. It shares the thread's monitors and locks, and relies on them.
 */
public final class OrphanedCalls {
    /**
     * A node serves a thread's calls in the order of their depth, so this one waits there for any orphan. It answers
     * whether there are locks to release.
     */
    private static final RuntimeOperation JOIN = RuntimeOperation.ofStatic(OrphanedCalls.class, "join", args -> {
        // No request of the dead may begin after this.
        ((Map<?, ?>) args.get(0))
                .forEach((node, deathReason) -> Job.current().recordDeath((Integer) node, (String) deathReason));
        return HeldResources.tidy() && args.orNull(1) instanceof long[] failed && HeldResources.anyLostWith(failed);
    });

    private static final RuntimeOperation UNLOCK = RuntimeOperation.ofStatic(OrphanedCalls.class, "unlock", args -> {
        HeldResources.releaseLostWith((long[]) args.get(0));
        return null;
    });

    private OrphanedCalls() {}

    /** Waits for the orphans of a call that has just failed, and then releases what dead nodes had locked within it. */
    public static void afterFailure(InvocationContext call) {
        long[] failed = CallChains.of(call);
        for (int node : await(failed)) {
            ask(UNLOCK, node, (Object) failed);
        }
    }

    /** Keeps a monitor, if its holder has died, until the methods that were called inside the block have ended. */
    public static void afterHold(ServerContext hold) {
        if (Job.current().isDead(ServedCall.of(hold).callerMember())) {
            ServedCall.of(hold).takeCallersPlace();
            await(null);
        }
    }

    /** For a thread that began on a dead node, and is between calls here. */
    public static void windUp() {
        await(null);
        HeldResources.releaseAll();
    }

    /**
     * Returns when the calling thread runs nowhere else, with the nodes that have locks to release. Meanwhile it serves the
     * calls that orphans make to this node.
     */
    private static List<Integer> await(long @Nullable [] failed) {
        List<Integer> locked = new ArrayList<>();
        Job.current().endpoint().cluster().runAmongOrphans(() -> {
            Map<Integer, String> dead;
            // A death meanwhile can leave new orphans on the nodes that have answered.
            do {
                dead = Job.current().deadNodes().all();
                for (int node = 0; node < Job.current().nodeCount(); node++) {
                    if (ask(JOIN, node, dead, failed)) {
                        locked.add(node);
                    }
                }
            } while (Job.current().deadNodes().all().size() > dead.size());
        });
        return locked;
    }

    private static boolean ask(RuntimeOperation operation, int node, @Nullable Object... args) {
        try {
            return !Job.current().isDead(node) && operation.callNode(node, args) instanceof Boolean yes && yes;
        } catch (RemoteError e) {
            // That node has died too, or has no room for this thread, and so runs nothing of it.
            return false;
        }
    }
}
