package jp.spi.control;

import java.util.List;
import jp.spi.coordinator.JobCoordinator;

/** What the {@link JobCoordinator}'s launcher, the nodes and the rank agents say to each other. Each kind names the parts that it uses. */
public record ControlMessage(Kind kind, long number, List<String> texts) {
    /** In the order of a job's life. */
    public enum Kind {
        /** To a client of a {@link ControlHub}: how many children it relays for; a salt, the {@link FaultPolicy}, the ports, and the gate to come back to. */
        RELAYS,
        /** To a client: go to the relay at these addresses, if any, and then open a gate for the children. */
        MOVE,
        /** From a relay: the addresses of that gate, or none. */
        GATE,
        /** From a client, first on a new link: the number of that route. */
        HELLO,
        /** To a client: its messages now take that route. */
        ATTACHED,
        /** To a client: its connection is closed for good. */
        EXPELLED,
        /** Either way: nothing but the count of the messages that have arrived. */
        RECEIPT,
        /** From a relay: the link to the child with this number is closed. */
        DROPPED,
        /** From a relay: that child has not answered a beat for the time-out. */
        UNANSWERED,
        /** From a rank agent: what it knows of its host. */
        JOINED,
        /** To a rank agent: after how many milliseconds without a beat it is to end. */
        PATIENCE,
        /** To a rank agent: start the node, as the texts say. */
        START,
        /** From a rank agent: its node's process id. */
        STARTED,
        /** To a node: the node count; the salt of the job's secret, the {@link FaultPolicy}, and the node's {@link NetworkConfig}. */
        WELCOME,
        /** From a node: its addresses, and those of its gate for prints, if any, each as one text; and why it lacks shared memory. */
        ADDRESS,
        /** To a node: the node that takes its prints; that node's gate, node 0's gate, and the addresses of the first few nodes. */
        PEERS,
        /** From a node: it needs the addresses of the node with this number. */
        FIND,
        /** To a node: the addresses of the node with this number, and of a few that follow it. */
        FOUND,
        /** From a node: it serves calls, and can print. */
        READY,
        /** From a node or a rank agent: why the node cannot start, or the job cannot go on. A node adds the job's exit status. */
        FAILED,
        /** To node 0: start {@code main}. */
        RUN,
        /** To a node: answer once no non-daemon thread of the program is left there. */
        PROBE,
        /** From a node: no such thread was found. The number is how many threads its JVM has ever started. */
        IDLE,
        /** From a node: like {@link #IDLE}, but it first had to wait for a thread. */
        IDLE_AT_LAST,
        /** From a rank agent: a process has had {@code SIGQUIT}. The number tells it from the others. */
        QUIT,
        /** From a rank agent: it has had {@code SIGUSR1}. To a node: the job has had this many of those. */
        CHECKPOINT,
        /** To a node: take a thread dump of the job. The number names the request, here and in both answers. */
        DUMP,
        /** From a node: it has begun the dump. */
        DUMPING,
        /** From a node: the dump, in pieces. */
        DUMPED,
        /** To a node: read the profile's counters. The number, from 1, names the request, here and in the answer. */
        COUNT,
        /** From a node: its counters. */
        COUNTED,
        /** From a node: its {@link TaskTally}, which has changed. */
        TALLY,
        /** To node 0: draw this text as the terminal's status line, or take that away if it is empty. */
        STATUS,
        /** From a node: it cannot reach the node with this number; and why, if it knows. */
        SUSPECT,
        /** From a node: its prints no longer reach the node with this number. */
        MUTED,
        /** To a node: say which of its calls waits for the node with this number. */
        INQUIRE,
        /** From a node: that call and its place, or no text. */
        WAITING,
        /** To a rank agent: kill the node, and stay. */
        KILL,
        /** To a node: the node with this number is dead, as the text says, and the job goes on. */
        DEAD,
        /** From a node: its references no longer depend on any of the first so many dead nodes. */
        REPAIRED,
        /** To a node: that holds for all nodes, so what was lent to those is written off. */
        WRITE_OFF,
        /** From a rank agent: a signal has told it to end. */
        STOP,
        /** To a node: run the shutdown hooks. */
        EXIT,
        /** From a node: its shutdown has begun. The number is 1 if a signal began it. */
        EXITING,
        /** From a node: its shutdown hooks have ended. */
        HOOKS_DONE,
        /** To a node: stop serving calls, and end. */
        RELEASE,
        /** From node 0: nothing more will be printed. */
        SILENT,
        /** From a rank agent: its node's exit status; and a text if the kernel has killed a process for lack of memory. */
        ENDED,
        /** To a rank agent: kill the node if it still runs, and end. If the number is 1, the job is about to start again. */
        FINISH
    }

    /** The usual exit status in a {@link Kind#FAILED}. */
    public static final int FAILURE_STATUS = 1;

    public static ControlMessage of(Kind kind) {
        return of(kind, 0);
    }

    public static ControlMessage of(Kind kind, long number) {
        return new ControlMessage(kind, number, List.of());
    }

    /** Leaves out the texts, which can hold the secret's salt. */
    @Override
    public String toString() {
        return kind + " " + number;
    }
}
