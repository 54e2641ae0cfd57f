package jp.internal.cluster;

import java.util.ArrayList;
import java.util.List;

/**
 * The one tree over a job's nodes, with node 0 at its root. Whatever concerns all nodes follows its edges, from whichever node
 * it starts, and so always uses the same few connections.
 */
public final class NodeTree {
    /** With this many children, jobs of up to five nodes need no relay, and a thousand nodes need five levels. */
    public static final int FAN_OUT = 4;

    private NodeTree() {}

    /** The node must not be 0. */
    public static int parentOf(int node) {
        return (node - 1) / FAN_OUT;
    }

    public static boolean hasChildren(int node, int nodeCount) {
        return node * FAN_OUT + 1 < nodeCount;
    }

    /**
     * The next node on the way down to another, in the tree of the same shape that has the given root. Many nodes that each send
     * down their own tree share the load.
     */
    public static int nextDown(int root, int at, int destination, int nodeCount) {
        int from = Math.floorMod(at - root, nodeCount);
        int next = Math.floorMod(destination - root, nodeCount);
        while (next > 0 && parentOf(next) != from) {
            next = parentOf(next);
        }
        return (next + root) % nodeCount;
    }

    /** A node's parent, if it has one, and then its children. */
    public static List<Integer> neighboursOf(int node, int nodeCount) {
        List<Integer> neighbours = new ArrayList<>();
        if (node > 0) {
            neighbours.add(parentOf(node));
        }
        for (int child = node * FAN_OUT + 1; child <= (node + 1) * FAN_OUT && child < nodeCount; child++) {
            neighbours.add(child);
        }
        return neighbours;
    }
}
