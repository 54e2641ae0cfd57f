package karmi.reference.spi;

import karmi.reference.Peer;
import karmi.reference.internal.call.Members;

/**
 * Decides who is dead, for a fixed set of numbered endpoints. An endpoint whose dispatcher is a referee gives up on no peer
 * by itself: its calls wait, and what a peer holds stays held, until {@link Members#expel}. So all members agree, and a
 * monitor is never taken from a holder that lives.
 */
public interface ClusterMembership {
    /** This endpoint's number. */
    int self();

    int numberOf(Peer peer);

    /**
     * A member has been out of reach for the whole time-out. This is repeated while it stays so, and must not wait.
     *
     * @param why what the last attempt to connect said, or an empty text
     */
    void suspect(int member, String why);

    /**
     * Runs on a serving thread between its calls, after a member was expelled or the thread has lost its last sponsor.
     * Returns whether the thread still holds something, and so must stay.
     */
    boolean tidy();

    /**
     * Runs on a serving thread between its calls, if it began on a member that was expelled. Returns when the logical
     * thread runs nowhere any more, and holds nothing here.
     */
    void windUp();
}
