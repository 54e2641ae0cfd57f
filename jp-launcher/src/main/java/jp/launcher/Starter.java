package jp.launcher;

import java.util.List;
import jp.internal.agreement.JvmDefaults;
import jp.internal.job.Listening;
import jp.internal.job.Ticket;

/** What brings a job's ranks to its {@link Supervisor}'s gate. Those may be running already. */
interface Starter {
    /** Where the ranks can reach this process. */
    Listening gate() throws LaunchException;

    void summon(Ticket ticket, List<String> gate, Supervisor supervisor) throws LaunchException;

    /** The defaults that all nodes are to have. */
    default JvmDefaults defaults(JvmDefaults ofFirstRank) {
        return ofFirstRank;
    }

    /** All ranks have come. */
    void gathered();

    /** Says who these ranks are, and what may be keeping them. */
    String describeAbsent(List<Integer> ranks);

    /** How to lift a binding to single cores. */
    String unbinding();

    /**
     * Leaves nothing running.
     *
     * @param orderly whether every rank has come, and has gone when it was told to
     */
    void end(boolean orderly) throws InterruptedException;
}
