package jp.internal.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import jp.internal.job.Message.Kind;
import karmi.transport.internal.Entropy;

/**
 * Takes a job from its first node's greeting to its exit status. This is a state machine without I/O: whoever started
 * the nodes feeds it events from one thread, and carries out its {@link Actions}.
 */
public final class Coordinator {
    /** What the coordinator asks of the one that started the nodes. */
    public interface Actions {
        void send(int node, Message message);

        /** All nodes have joined, and {@code main} is about to start. */
        void started(List<String> addresses);

        /** A node falls back to its other technologies. */
        void reportNoSharedMemory(int node, String reason);

        /** The job cannot start or go on, for the reason given. */
        void reportFailure(String reason);

        /** A node ended, and the program had not asked for that. */
        void reportDeath(int node, int status, boolean whileStarting);

        /** The job is over. Nodes that still run are to be killed. */
        void finish(int status);
    }

    private enum Phase {
        STARTING,
        RUNNING,
        /** Shutdown hooks run, and all nodes still serve calls. */
        EXITING,
        RELEASED,
        FINISHED
    }

    /** A process that a signal ended has this plus the signal's number as its status. */
    public static final int SIGNALLED = 128;

    private static final int SALT_BYTES = 32;

    private final int nodeCount;
    private final Actions actions;
    private final String salt = HexFormat.of().formatHex(Entropy.bytes(SALT_BYTES));
    private final String[] addresses;
    private final Quiescence quiescence;
    private final BitSet addressed = new BitSet();
    private final BitSet ready = new BitSet();
    private final BitSet hooksDone = new BitSet();
    private final BitSet ended = new BitSet();

    private Phase phase = Phase.STARTING;
    private String terminal = "";
    private boolean othersReleased;

    /** The node whose exit status is the job's. Only its process knows what {@code System.exit} was given. */
    private int decider;

    private boolean deciderWasSignalled;
    private int status;

    public Coordinator(int nodeCount, Actions actions) {
        this.nodeCount = nodeCount;
        this.actions = actions;
        addresses = new String[nodeCount];
        quiescence = new Quiescence(nodeCount);
    }

    public void connected(int node, Wiring wiring) {
        List<String> texts = new ArrayList<>(List.of(salt));
        texts.addAll(wiring.texts());
        actions.send(node, new Message(Kind.WELCOME, nodeCount, texts));
    }

    /** The job cannot start, or cannot go on. */
    public void failed(String reason) {
        if (phase != Phase.FINISHED) {
            actions.reportFailure(reason);
            finish(1);
        }
    }

    public void received(int node, Message message) {
        if (phase == Phase.FINISHED) {
            return;
        }
        switch (message.kind()) {
            case ADDRESS -> addressed(node, message);
            case READY -> ready(node);
            case FAILED -> failed(message.texts().get(0));
            case IDLE, IDLE_AT_LAST -> idle(node, message);
            case EXITING -> exiting(node, message.number() != 0);
            case HOOKS_DONE -> hooksDone(node);
            case SILENT -> releaseOthers();
            default -> throw new IllegalArgumentException("Node " + node + " sent " + message);
        }
    }

    /** The user wants the job to end. Shutdown hooks run if {@code main} has started. */
    public void stop() {
        deciderWasSignalled = false;
        if (phase == Phase.STARTING) {
            finish(1);
        } else if (phase == Phase.RUNNING) {
            beginExit(0);
        }
    }

    /** A node's process has ended. */
    public void ended(int node, int nodeStatus) {
        if (phase == Phase.FINISHED) {
            return;
        }
        if (!hooksDone.get(node) || (phase != Phase.RELEASED && nodeStatus > SIGNALLED)) {
            died(node, nodeStatus);
            return;
        }
        ended.set(node);
        if (node == decider) {
            status = nodeStatus;
        }
        if (node == 0 && phase == Phase.RELEASED) {
            releaseOthers();
        }
        if (ended.cardinality() == nodeCount) {
            if (deciderWasSignalled) {
                actions.reportDeath(decider, status, false);
            }
            finish(status);
        }
    }

    /** The nodes that the start is waiting for: those that have not joined, or else those that are not ready. */
    public BitSet awaited() {
        BitSet awaited = new BitSet();
        awaited.set(0, nodeCount);
        awaited.andNot(addressed.cardinality() < nodeCount ? addressed : ready);
        return awaited;
    }

    private void addressed(int node, Message message) {
        addresses[node] = message.texts().get(0);
        addressed.set(node);
        if (node == 0) {
            terminal = message.texts().get(1);
        }
        if (!message.texts().get(2).isEmpty()) {
            actions.reportNoSharedMemory(node, message.texts().get(2));
        }
        if (addressed.cardinality() == nodeCount) {
            List<String> texts = new ArrayList<>(Arrays.asList(addresses));
            texts.add(terminal);
            sendToAll(new Message(Kind.PEERS, 0, texts));
        }
    }

    private void ready(int node) {
        ready.set(node);
        if (ready.cardinality() == nodeCount) {
            phase = Phase.RUNNING;
            actions.started(Arrays.asList(addresses));
            actions.send(0, Message.of(Kind.RUN));
            sendToAll(Message.of(Kind.PROBE));
        }
    }

    private void idle(int node, Message message) {
        if (phase != Phase.RUNNING) {
            return;
        }
        Quiescence.Verdict verdict = quiescence.answer(node, message.number(), message.kind() == Kind.IDLE_AT_LAST);
        if (verdict == Quiescence.Verdict.PROBE_AGAIN) {
            sendToAll(Message.of(Kind.PROBE));
        } else if (verdict == Quiescence.Verdict.ENDED) {
            beginExit(0);
        }
    }

    private void exiting(int node, boolean signalled) {
        if (phase == Phase.STARTING) {
            failed("Node " + node + " was told to end while the job was starting.");
        } else if (phase == Phase.RUNNING) {
            deciderWasSignalled = signalled;
            beginExit(node);
        }
    }

    private void beginExit(int decidingNode) {
        phase = Phase.EXITING;
        decider = decidingNode;
        sendToAll(Message.of(Kind.EXIT));
    }

    /** Node 0 goes first and closes the terminal, so that daemon threads cannot report the others' going. */
    private void hooksDone(int node) {
        hooksDone.set(node);
        if (hooksDone.cardinality() == nodeCount) {
            phase = Phase.RELEASED;
            actions.send(0, Message.of(Kind.RELEASE));
            if (ended.get(0)) {
                releaseOthers();
            }
        }
    }

    private void releaseOthers() {
        for (int node = 1; node < nodeCount && !othersReleased; node++) {
            actions.send(node, Message.of(Kind.RELEASE));
        }
        othersReleased = true;
    }

    /** {@code Runtime.halt} looks like any other sudden end. With status 0, or in a hook, it is taken as meant. */
    private void died(int node, int nodeStatus) {
        boolean starting = phase == Phase.STARTING;
        boolean meant = phase == Phase.RUNNING ? nodeStatus == 0 : !starting && nodeStatus <= SIGNALLED;
        if (!meant) {
            actions.reportDeath(node, nodeStatus, starting);
        }
        finish(starting && nodeStatus == 0 ? 1 : nodeStatus);
    }

    private void finish(int jobStatus) {
        phase = Phase.FINISHED;
        actions.finish(jobStatus);
    }

    private void sendToAll(Message message) {
        for (int node = 0; node < nodeCount; node++) {
            actions.send(node, message);
        }
    }
}
