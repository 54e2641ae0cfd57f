package jp.internal.tasks;

import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;

/** How many cores each node has. A node asks the others once. */
public final class NodeCores {
    /** The launcher has divided a host's cores among its nodes. */
    public static final int HERE = Runtime.getRuntime().availableProcessors();

    private static final RuntimeOperation COUNT = RuntimeOperation.ofStatic(NodeCores.class, "count", args -> HERE);

    private static final NodeLocal<NodeCores> OF_NODE = new NodeLocal<>() {
        @Override
        protected NodeCores create(Job job) {
            return new NodeCores();
        }
    };

    private volatile int[] byNode = {};

    private NodeCores() {}

    /** By node, with 0 for one that has died before it was asked. The array must not be changed. This may make calls. */
    public static int[] ofEachNode(Job job) {
        NodeCores cores = OF_NODE.get(job);
        if (cores.byNode.length == 0) {
            int[] counts = new int[job.nodeCount()];
            counts[job.node()] = HERE;
            if (counts.length > 1) {
                for (NodeAnswer answer : Broadcast.gather(job, COUNT)) {
                    counts[answer.node()] = answer.get() instanceof Integer count ? count : 0;
                }
            }
            cores.byNode = counts;
        }
        return cores.byNode;
    }

    public static int ofLivingNodes(Job job) {
        int[] counts = ofEachNode(job);
        int sum = 0;
        for (int node = 0; node < counts.length; node++) {
            sum += job.isDead(node) ? 0 : counts[node];
        }
        return sum;
    }
}
