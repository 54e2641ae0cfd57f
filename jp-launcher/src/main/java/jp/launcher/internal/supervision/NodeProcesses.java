package jp.launcher.internal.supervision;

import java.util.BitSet;
import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.hosts.NetworkLayout;
import jp.spi.control.ControlLink;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.coordinator.NodeDeath;

/** The processes of a job's nodes, wherever they are. They tell the {@link Supervisor} what becomes of them. */
public interface NodeProcesses {
    /** Where they can reach this process. */
    ListenAddresses gate() throws LaunchException;

    void start(JobTicket ticket, List<String> gate, Supervisor supervisor) throws LaunchException, InterruptedException;

    /** Takes the first link of a rank's agent, on a thread that it may keep. */
    default void serveRankAgent(int rank, ControlLink link) {
        link.close();
    }

    /** It is settled before the first node starts. */
    NetworkLayout layout();

    /** Whether the node's JVM has been started. */
    boolean hasProcess(int node);

    /** The node's number, with what lets a user find its process. */
    String describe(int node);

    /** Says who keeps the start waiting, given the nodes that the coordinator waits for. */
    String describeLate(BitSet nodes);

    /** Kills one node, if it can be reached, and does not wait. */
    void kill(int node);

    /** Prepares for a new job after this one's {@link #end}, and returns whether there can be one. */
    default boolean prepareRestart(NodeDeath death) {
        return true;
    }

    /** Kills what still runs, and waits for it. Node 0 goes first: it must not print what the others' going causes. */
    void end() throws InterruptedException;
}
