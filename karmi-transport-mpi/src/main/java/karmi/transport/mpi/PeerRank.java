package karmi.transport.mpi;

import java.util.ArrayList;
import java.util.List;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/** What this rank knows about one rank of the job, which may be itself. */
final class PeerRank {
    /** Data wait while so many packets are on their way, which bounds the memory for a rank that has stopped. */
    private static final int MOST_IN_FLIGHT = 64;

    final int number;

    /** Null if the two ranks cannot wake each other. */
    final WakeupSocket.@Nullable Target wakeupTarget;

    /** Those who wait for {@link #hasRoom}. */
    final List<Waiter> writers = new ArrayList<>();

    // The sender's queue of the sends that MPI has not completed.
    PacketSender.@Nullable Send oldest;
    PacketSender.@Nullable Send newest;
    int inFlight;

    @Nullable
    PeerRank nextBusy;

    /** Whether the two have exchanged a packet. */
    boolean met;

    boolean byeSent;
    boolean byeReceived;

    PeerRank(int number, WakeupSocket.@Nullable Target wakeupTarget) {
        this.number = number;
        this.wakeupTarget = wakeupTarget;
    }

    boolean hasRoom() {
        return inFlight < MOST_IN_FLIGHT;
    }
}
