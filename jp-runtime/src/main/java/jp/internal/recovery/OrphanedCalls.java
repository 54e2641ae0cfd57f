package jp.internal.recovery;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeTree;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import jp.lang.RemoteError;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.ServedCall;
import karmi.transport.InvocationContext;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a thread in one place when a node on its way dies. That node may have called another, where that method, an orphan,
 * still runs as the same thread. It shares the thread's monitors and locks, and relies on them.
 */
public final class OrphanedCalls {
    /** Takes the deaths and a logical thread's name, and answers whether that thread is here. */
    private static final RuntimeOperation FIND = RuntimeOperation.ofStatic(OrphanedCalls.class, "find", args -> {
        recordDeaths(args);
        return args.job().endpoint().control().openCalls().stream()
                .anyMatch(thread -> thread.name().equals(args.get(1)));
    });

    /**
     * A node serves a thread's calls in the order of their depth, so this one waits there for any orphan. It answers
     * whether there are locks to release.
     */
    private static final RuntimeOperation JOIN = RuntimeOperation.ofStatic(OrphanedCalls.class, "join", args -> {
        recordDeaths(args);
        return HeldResources.tidy(args.job())
                && args.orNull(1) instanceof long[] failed
                && HeldResources.anyLostWith(args.job(), failed);
    });

    private static final RuntimeOperation UNLOCK = RuntimeOperation.ofStatic(OrphanedCalls.class, "unlock", args -> {
        HeldResources.releaseLostWith(args.job(), (long[]) args.get(0));
        return null;
    });

    private OrphanedCalls() {}

    /** No request of the dead may begin after this. */
    private static void recordDeaths(RuntimeOperation.Arguments args) {
        ((Map<?, ?>) args.get(0))
                .forEach((node, deathReason) -> args.job().recordDeath((Integer) node, (String) deathReason));
    }

    /** Waits for the orphans of a call that has just failed, and then releases what dead nodes had locked within it. */
    public static void afterFailure(InvocationContext call) {
        Job job = Job.owning(PeerControl.of(call));
        long[] failed = CallChains.of(call);
        for (int node : await(job, failed)) {
            ask(job, UNLOCK, node, (Object) failed);
        }
    }

    /** Keeps a monitor, if its holder has died, until the methods that were called inside the block have ended. */
    public static void afterHold(Job job, ServerContext hold) {
        if (job.isDead(ServedCall.of(hold).callerMember())) {
            ServedCall.of(hold).takeCallersPlace();
            await(job, null);
        }
    }

    /** For a thread that began on a dead node, and is between calls here. */
    public static void windUp(Job job) {
        await(job, null);
        HeldResources.releaseAll();
    }

    /**
     * Returns when the calling thread runs nowhere else, with the nodes that have locks to release. Meanwhile it serves the
     * calls that orphans make to this node.
     */
    private static List<Integer> await(Job job, long @Nullable [] failed) {
        List<Integer> locked = new ArrayList<>();
        job.endpoint().cluster().runAmongOrphans(() -> {
            Map<Integer, String> dead;
            // A death meanwhile can leave new orphans on the nodes that have answered.
            do {
                dead = job.deadNodes().all();
                for (int node : hostsOfThread(job, dead)) {
                    if (ask(job, JOIN, node, dead, failed)) {
                        locked.add(node);
                    }
                }
            } while (job.deadNodes().all().size() > dead.size());
        });
        return locked;
    }

    /**
     * The nodes where the dead may have called a method as this thread. An orphan that goes on to other nodes waits for those calls. A
     * job without relays has too few nodes for the question to pay.
     */
    private static int[] hostsOfThread(Job job, Map<Integer, String> dead) {
        BitSet hosts = new BitSet();
        hosts.set(0, job.nodeCount());
        for (OpenCalls own : job.endpoint().control().openCalls()) {
            if (own.thread().equals(Thread.currentThread()) && NodeTree.hasChildren(1, job.nodeCount())) {
                for (NodeAnswer answer : Broadcast.gather(job, FIND, dead, own.name())) {
                    hosts.set(answer.node(), !Boolean.FALSE.equals(answer.result()));
                }
            }
        }
        return hosts.stream().toArray();
    }

    private static boolean ask(Job job, RuntimeOperation operation, int node, @Nullable Object... args) {
        try {
            return !job.isDead(node) && operation.callNode(job, node, args) instanceof Boolean yes && yes;
        } catch (RemoteError e) {
            // That node has died too, or has no room for this thread, and so runs nothing of it.
            return false;
        }
    }
}
