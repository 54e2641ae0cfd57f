package jp.internal.job;

import java.util.List;

/** What a node and the {@link Coordinator} say to each other. Each kind names the parts that it uses. */
public record Message(Kind kind, long number, List<String> texts) {
    /** In the order of a job's life. */
    public enum Kind {
        /** To a node: the node count, and the job's secret. */
        WELCOME,
        /** From a node: the port of its terminal, if it has one, and its addresses as one text. */
        ADDRESS,
        /** To a node: the port of node 0's terminal, and the addresses of every node. */
        PEERS,
        /** From a node: it serves calls, and can print. */
        READY,
        /** From a node: why it cannot start. */
        FAILED,
        /** To node 0: start {@code main}. */
        RUN,
        /** To a node: answer once no non-daemon thread of the program is left there. */
        PROBE,
        /** From a node: no such thread was found. The number is how many threads its JVM has ever started. */
        IDLE,
        /** From a node: like {@link #IDLE}, but it first had to wait for a thread. */
        IDLE_AT_LAST,
        /** To a node: take a thread dump of the job. The number names the request, here and in both answers. */
        DUMP,
        /** From a node: it has begun the dump. */
        DUMPING,
        /** From a node: the dump, in pieces. */
        DUMPED,
        /** To a node: run the shutdown hooks. */
        EXIT,
        /** From a node: its shutdown has begun. The number is 1 if a signal began it. */
        EXITING,
        /** From a node: its shutdown hooks have ended. */
        HOOKS_DONE,
        /** To a node: stop serving calls, and end. */
        RELEASE,
        /** From node 0: nothing more will be printed. */
        SILENT
    }

    static Message of(Kind kind) {
        return of(kind, 0);
    }

    static Message of(Kind kind, long number) {
        return new Message(kind, number, List.of());
    }

    /** Leaves out the texts, which can hold the secret. */
    @Override
    public String toString() {
        return kind + " " + number;
    }
}
