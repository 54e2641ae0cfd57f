package karmi.reference.spi;

import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.transport.Operation;

/**
 * Decides who is dead, for a fixed set of numbered endpoints: the members of a cluster. An endpoint that is built with {@link
 * Endpoint.Builder#cluster} gives up on no peer by itself. Its calls wait, and what a peer holds stays held, until {@link
 * ClusterControl#expel}. So all members agree, and a monitor is never taken from a holder that lives.
 */
public interface ClusterMembership {
    /** This endpoint's number. */
    int self();

    int numberOf(Peer peer);

    /**
     * Whether an operation leaves nothing on the thread that serves it, such as a lock or a thread-local value. A session that has
     * carried only such operations is closed once it is idle, and its serving threads end with it.
     */
    default boolean isStateless(Operation operation) {
        return false;
    }

    /**
     * A member has been out of reach for the whole time-out. This is repeated while it stays so, and must not wait.
     *
     * @param why what the last attempt to connect said, or an empty text
     */
    void suspect(int member, String why);

    /**
     * Releases what this thread holds for code on dead members. It runs on a serving thread between its calls, after a member
     * was expelled or the last session that uses the thread has given it up. Returns whether the thread still holds
     * something, and so must stay.
     */
    boolean releaseForDead();

    /**
     * Runs on a serving thread between its calls, if it began on a member that was expelled. Returns when the logical
     * thread runs nowhere any more, and holds nothing here.
     */
    void endOrphanedThread();
}
