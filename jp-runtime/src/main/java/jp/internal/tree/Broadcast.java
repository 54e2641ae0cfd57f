package jp.internal.tree;

import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeTree;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/**
 * Runs a static {@link RuntimeOperation} on every live node. Each node gets its own copy of the arguments. The answers come in the
 * order of the nodes, and a node that died before it answered has none. No method ends early for an interrupt.
 *
 * <p>If a node dies while it relays a request, the nodes behind it are asked again. So the operation must do no harm if it runs
 * twice.
 */
public final class Broadcast {
    private Broadcast() {}

    /**
     * Asks all nodes at once, this one included. The operation does not run as the calling logical thread, so it must need no
     * monitor that the caller holds. If a relay dies, its first run can come after this has returned.
     */
    public static List<NodeAnswer> gather(Job job, RuntimeOperation operation, @Nullable Object... args) {
        return new TreeRound(job, operation, args, false).fromHere(true);
    }

    /**
     * As {@link #gather}, for the answers of some nodes. If those are few, or a relay could die, it asks them one after another. Otherwise
     * the operation runs on the other nodes too, where it must do nothing.
     */
    public static List<NodeAnswer> gatherFrom(
            BitSet nodes, Job job, RuntimeOperation operation, @Nullable Object... args) {
        if (job.keepsGoing() || nodes.cardinality() <= Math.max(NodeTree.FAN_OUT + 1, job.nodeCount() / 2)) {
            return new TreeRound(job, operation, args, true).fromEach(nodes);
        }
        return gather(job, operation, args).stream()
                .filter(answer -> nodes.get(answer.node()))
                .toList();
    }

    /** As {@link #gather}, but throws the failure of the first node that has one. */
    public static void tellAll(Job job, RuntimeOperation operation, @Nullable Object... args) {
        gather(job, operation, args).forEach(NodeAnswer::get);
    }

    /**
     * As {@link #gather}, but it gives only the answers that the wanted nodes have given within the limit. A frozen relay hides no
     * other node, since those behind a slow one are asked again.
     */
    public static List<NodeAnswer> gatherWithin(
            Duration limit, Collection<Integer> wanted, Job job, RuntimeOperation operation, @Nullable Object... args) {
        return new TreeRound(job, operation, args, false).fromHereWithin(limit, Set.copyOf(wanted));
    }

    /**
     * Takes the calling logical thread to all other nodes, one after another, and then throws the first failure. This is for arguments
     * of the program's: copying them can run its code, which may need the caller's monitors or a class that the caller is initializing.
     */
    public static void visitOthers(Job job, RuntimeOperation operation, @Nullable Object... args) {
        new TreeRound(job, operation, args, true).fromHere(false).forEach(NodeAnswer::get);
    }
}
