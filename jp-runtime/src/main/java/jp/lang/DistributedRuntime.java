package jp.lang;

import java.util.Objects;
import jp.internal.job.Job;
import jp.internal.objects.Identities;
import jp.internal.objects.Placement;

/** The job's nodes, and where new remote objects go. An {@code @at} comment overrides a target and the distributor. */
public final class DistributedRuntime {
    private DistributedRuntime() {}

    /** The number of nodes. */
    public static int getMachineCnt() {
        return Job.current().nodeCount();
    }

    /** The node that this code runs on, from 0. */
    public static int getMachineID() {
        return Job.current().node();
    }

    /** The node where an object lives. For one that is not remote, that is this node. */
    public static int getLocation(Object object) {
        return Identities.nodeOf(Objects.requireNonNull(object, "object"));
    }

    /** Places the objects that this thread makes on this node, until {@link #resetTarget}. */
    public static void setTarget() {
        setTarget(getMachineID());
    }

    /**
     * Places the objects that this thread makes on a node, until {@link #resetTarget}. The number is taken modulo the
     * node count, and a negative one resets the target. Like a {@code ThreadLocal}, the target does not follow a call to
     * another node.
     */
    public static void setTarget(int node) {
        Placement.setTarget(node);
    }

    /** Places the objects that this thread makes beside another object, until {@link #resetTarget}. A number names a node. */
    public static void setTarget(Object neighbour) {
        // Java picks this overload for an Integer or a long, which can only mean a node.
        setTarget(neighbour instanceof Number node ? node.intValue() : getLocation(neighbour));
    }

    /** Leaves the placement of this thread's new objects to the distributor again. */
    public static void resetTarget() {
        setTarget(-1);
    }

    /**
     * Sets the distributor of the whole job. Each other node gets a copy, so one that keeps a job-wide count should be a
     * remote object. The default deals each node's new objects round all nodes.
     */
    public static void setObjectDistributor(Distributor distributor) {
        Placement.setDistributor(Objects.requireNonNull(distributor, "distributor"));
    }

    /** Ends the job with a status, as {@code System.exit} does. */
    public static void exit(int status) {
        Job.current().exit(status);
    }
}
