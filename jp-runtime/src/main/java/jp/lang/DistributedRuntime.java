package jp.lang;

import java.util.Objects;
import jp.internal.caching.ObjectCaching;
import jp.internal.cluster.Job;
import jp.internal.dump.ThreadDump;
import jp.internal.migration.ObjectMigration;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.placement.InitialPlacement;

/** The job's nodes, and where remote objects go. An {@code @at} comment overrides a target and the distributor. */
public final class DistributedRuntime {
    private DistributedRuntime() {}

    /** The number of nodes that the job started with. */
    public static int getMachineCnt() {
        return Job.current().nodeCount();
    }

    /** The node that this code runs on, from 0. */
    public static int getMachineID() {
        return Job.current().node();
    }

    /** Whether this is the number of a node that is not known to have died. Without {@code --keep-going}, none ever is. */
    public static boolean isAlive(int node) {
        return node >= 0 && node < getMachineCnt() && !Job.current().isDead(node);
    }

    /**
     * Has a listener told once of each node that dies, and of those that have died already. It is not copied, and runs on
     * this node, on a new thread for each death. That thread is no daemon, so the job waits for it.
     */
    public static void addNodeListener(NodeListener listener) {
        Objects.requireNonNull(listener, "listener");
        Job.current().deadNodes().observe(node -> {
            String reason = Job.current().deadNodes().deathReasonOf(node) + ".";
            Thread thread = new Thread(null, () -> listener.nodeDied(node, reason), "node-listener", 0, false);
            thread.setDaemon(false);
            thread.start();
        });
    }

    /** The node where an object lives. For one that is not remote, that is this node. */
    public static int getLocation(Object object) {
        return ObjectLocator.nodeOf(Objects.requireNonNull(object, "object"));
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
        InitialPlacement.setTarget(node);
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
     * remote object. By default each {@code new} expression goes round all nodes.
     */
    public static void setObjectDistributor(Distributor distributor) {
        InitialPlacement.of(Job.current()).setDistributor(Objects.requireNonNull(distributor, "distributor"));
    }

    /**
     * Moves a remote object to a node, whose number is taken modulo the node count. Its fields go as one copied graph, and
     * all references to it keep working.
     *
     * @return true once it is on that node; false, changing nothing, if it is {@link Resident}, if any code is running on
     *     it, if its monitor is held or awaited, or if a JDK lock in one of its fields is held
     * @throws RemoteError if its fields cannot be copied, or the copy would lose data or a link to other local objects; it then
     *     stays where it is
     * @throws IllegalArgumentException if the object is not remote, or the number is negative
     */
    public static boolean migrate(Object object, int node) {
        if (!(Objects.requireNonNull(object, "object") instanceof RemoteObject remote)) {
            throw new IllegalArgumentException(
                    "Only a remote object can migrate, and " + object.getClass().getName() + " is not a remote class");
        }
        if (node < 0) {
            throw new IllegalArgumentException("An object cannot migrate to node " + node + ": nodes count from 0");
        }
        return ObjectMigration.migrate(remote, node % getMachineCnt());
    }

    /**
     * Switches caching on or off for one remote object, whether or not its class is {@link Cached}. Switching it off returns once
     * no copy can be read.
     *
     * @throws IllegalArgumentException if the object is not remote, or is {@link Resident}
     */
    public static void setCached(Object object, boolean cached) {
        String type = Objects.requireNonNull(object, "object").getClass().getName();
        if (!(object instanceof RemoteObject remote)) {
            throw new IllegalArgumentException(
                    "Only a remote object can be cached, and " + type + " is not a remote class");
        }
        if (object instanceof Resident) {
            throw new IllegalArgumentException("A Resident object cannot be cached, and " + type + " is Resident");
        }
        if (ObjectGuard.CACHING) {
            ObjectCaching.set(remote, cached);
        }
    }

    /**
     * Describes the threads of all nodes, each as one stack, and names any deadlock. The text is for people, and is what
     * {@code SIGQUIT} prints. This takes none of the program's locks, and gives up on a node after five seconds.
     */
    public static String threadDump() {
        return ThreadDump.take(Job.current());
    }

    /** Ends the job with a status, as {@code System.exit} does. */
    public static void exit(int status) {
        Job.current().exit(status);
    }
}
