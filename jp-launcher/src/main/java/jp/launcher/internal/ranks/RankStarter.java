package jp.launcher.internal.ranks;

import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.agreement.JvmDefaults;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;

/** What brings a job's ranks to its {@link Supervisor}'s gate. Those may be running already. */
public interface RankStarter {
    /** Where the ranks can reach this process. */
    ListenAddresses gate() throws LaunchException;

    void summon(JobTicket ticket, List<String> gate, Supervisor supervisor) throws LaunchException;

    /** The defaults that all nodes are to have. */
    default JvmDefaults defaults(JvmDefaults ofFirstRank) {
        return ofFirstRank;
    }

    /** Whether a job that starts again gets new ranks. Otherwise it needs the same ones. */
    default boolean startsRanks() {
        return false;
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
