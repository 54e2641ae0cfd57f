package jp.spi.coordinator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.internal.cluster.NodeTree;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.FaultPolicy;
import jp.spi.control.NetworkConfig;
import karmi.transport.spi.security.Entropy;
import org.jspecify.annotations.Nullable;

/**
 * Takes a job from its first node's greeting to its exit status. This is a state machine without I/O: whoever started
 * the nodes feeds it events from one thread, and carries out its {@link Actions}.
 */
public final class JobCoordinator {
    /** What the coordinator asks of the one that started the nodes. */
    public interface Actions extends FailureDetector.Links {
        void send(int node, ControlMessage message);

        @Override
        boolean wasHeard(int node);

        @Override
        void beat(int node);

        /** All nodes have joined, and {@code main} is about to start. */
        void started(List<String> addresses);

        /** A node falls back to its other technologies. */
        void reportNoSharedMemory(int node, String reason);

        /** The job cannot start or go on, for the reason given. */
        void reportFailure(String reason);

        /** A node ended, and the program had not asked for that. */
        void reportDeath(NodeDeath death);

        /** Makes sure that a node is gone, says that the job goes on, and gives the words for its calls' errors. */
        String removeDeadNode(NodeDeath death);

        /** The program has ended on all nodes, which are about to be let go. This may wait for them, but not long. */
        default void lastCall() {}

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

    /** A signal to all ranks reaches them one by one, and the hooks of the last may need the first. */
    private static final long LEAVING_MILLIS = 1000;

    private static final int SALT_BYTES = 32;

    /** A node gets the addresses of so many nodes at a time. In a job of that size, none has to ask. */
    private static final int ADDRESSES_AT_ONCE = 16;

    private final int nodeCount;
    private final Actions actions;
    private final String salt = HexFormat.of().formatHex(Entropy.bytes(SALT_BYTES));
    private final String[] addresses;
    private final String[] outputGates;
    private final TerminationDetector termination;
    private final BitSet addressed = new BitSet();
    private final BitSet ready = new BitSet();
    private final BitSet hooksDone = new BitSet();
    private final BitSet ended = new BitSet();
    private final FaultPolicy faults;
    private final FailureDetector failureDetector;

    /** The nodes that the job has gone on without. */
    private final BitSet dead = new BitSet();

    // The nodes that a signal to them alone is ending: told to run their hooks; let go; and when the others will be.
    private final BitSet dismissed = new BitSet();
    private final BitSet released = new BitSet();
    private final Map<Integer, Long> leaving = new HashMap<>();

    /** The nodes whose references depend on no dead node. */
    private final BitSet repaired = new BitSet();

    private Phase phase = Phase.STARTING;
    private boolean othersReleased;

    /** The node whose exit status is the job's. Only its process knows what {@code System.exit} was given. */
    private int decider;

    private boolean deciderWasSignalled;
    private @Nullable NodeDeath decision;

    public JobCoordinator(int nodeCount, FaultPolicy faults, Actions actions) {
        this.faults = faults;
        failureDetector = new FailureDetector(nodeCount, faults, actions);
        this.nodeCount = nodeCount;
        this.actions = actions;
        addresses = new String[nodeCount];
        outputGates = new String[nodeCount];
        termination = new TerminationDetector(nodeCount);
    }

    public void connected(int node, NetworkConfig config) {
        List<String> texts = new ArrayList<>(List.of(salt));
        texts.addAll(faults.texts());
        texts.addAll(config.texts());
        actions.send(node, new ControlMessage(Kind.WELCOME, nodeCount, texts));
    }

    /** The job cannot start, or cannot go on. */
    public void failed(String reason) {
        failed(ControlMessage.FAILURE_STATUS, reason);
    }

    private void failed(int status, String reason) {
        if (phase != Phase.FINISHED) {
            actions.reportFailure(reason);
            finish(status);
        }
    }

    public void received(int node, ControlMessage message) {
        if (phase == Phase.FINISHED || dead.get(node)) {
            return;
        }
        switch (message.kind()) {
            case ADDRESS -> addressed(node, message);
            case FIND -> find(node, (int) message.number());
            case READY -> ready(node);
            case FAILED -> failed((int) message.number(), message.texts().get(0));
            case IDLE, IDLE_AT_LAST -> idle(node, message);
            case EXITING -> exiting(node, message.number() != 0);
            case HOOKS_DONE -> hooksDone(node);
            case SILENT -> releaseOthers();
            case SUSPECT ->
                suspect(
                        (int) message.number(),
                        NodeDeath.Cause.CUT_OFF,
                        node,
                        message.texts().get(0));
            case MUTED -> muted(node, (int) message.number());
            case REPAIRED -> repaired(node, message.number());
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

    /** A rank has had a signal. If the job can go on without its node, that alone ends. */
    public void stop(int node) {
        if (phase == Phase.RUNNING && canLose(node)) {
            dismissed.set(node);
            send(node, ControlMessage.of(Kind.EXIT));
        } else {
            stop();
        }
    }

    /** So much time has passed, not counting any for which this process stood still. */
    public void tick(long millis) {
        if (phase == Phase.STARTING || phase == Phase.FINISHED) {
            return;
        }
        NodeDeath death = failureDetector.tick(millis);
        if (death != null) {
            died(death);
        }
        for (int node : List.copyOf(leaving.keySet())) {
            if (phase == Phase.RUNNING && leaving.getOrDefault(node, 0L) <= failureDetector.now()) {
                leaving.remove(node);
                released.set(node);
                send(node, ControlMessage.of(Kind.RELEASE));
            }
        }
    }

    /** A node has not answered its relay for the time-out. */
    public void silent(int node) {
        if (phase != Phase.STARTING && phase != Phase.FINISHED && failureDetector.isWatching(node)) {
            died(NodeDeath.of(node, NodeDeath.Cause.SILENT));
        }
    }

    /** A node's process has ended, or can no longer be watched. */
    public void ended(NodeDeath end) {
        int node = end.node();
        if (phase == Phase.FINISHED || dead.get(node)) {
            return;
        }
        if (released.get(node)) {
            died(NodeDeath.of(node, NodeDeath.Cause.TOLD_TO_END));
        } else if (phase != Phase.RELEASED || end.cause() == NodeDeath.Cause.LOST_RANK_AGENT) {
            died(end);
        } else {
            if (node == decider) {
                decision = end;
            }
            failureDetector.stopWatching(node);
            left(node);
        }
    }

    private void left(int node) {
        ended.set(node);
        if (node == 0 && phase == Phase.RELEASED) {
            releaseOthers();
        }
        if (ended.cardinality() == nodeCount) {
            NodeDeath end = Objects.requireNonNull(decision);
            if (deciderWasSignalled) {
                actions.reportDeath(end);
            }
            finish(end.status());
        }
    }

    /** The nodes that the start is waiting for: those that have not joined, or else those that are not ready. */
    public BitSet awaited() {
        BitSet awaited = new BitSet();
        awaited.set(0, nodeCount);
        awaited.andNot(addressed.cardinality() < nodeCount ? addressed : ready);
        return awaited;
    }

    private void addressed(int node, ControlMessage message) {
        addresses[node] = message.texts().get(0);
        addressed.set(node);
        outputGates[node] = message.texts().get(1);
        if (!message.texts().get(2).isEmpty()) {
            actions.reportNoSharedMemory(node, message.texts().get(2));
        }
        if (addressed.cardinality() == nodeCount) {
            for (int each = 0; each < nodeCount; each++) {
                int above = relayOf(each);
                List<String> texts = new ArrayList<>(List.of(outputGates[above], outputGates[0]));
                texts.addAll(addressesFrom(0));
                send(each, new ControlMessage(Kind.PEERS, above, texts));
            }
        }
    }

    /** The nearest node above that takes prints. */
    private int relayOf(int node) {
        int above = node;
        do {
            above = above == 0 ? 0 : NodeTree.parentOf(above);
        } while (above != 0 && outputGates[above].isEmpty());
        return above;
    }

    private void find(int asking, int wanted) {
        int first = wanted - wanted % ADDRESSES_AT_ONCE;
        send(asking, new ControlMessage(Kind.FOUND, first, addressesFrom(first)));
    }

    private List<String> addressesFrom(int first) {
        return Arrays.asList(addresses).subList(first, Math.min(first + ADDRESSES_AT_ONCE, nodeCount));
    }

    private void ready(int node) {
        ready.set(node);
        if (ready.cardinality() == nodeCount) {
            phase = Phase.RUNNING;
            actions.started(Arrays.asList(addresses));
            actions.send(0, ControlMessage.of(Kind.RUN));
            sendToAll(ControlMessage.of(Kind.PROBE));
        }
    }

    private void idle(int node, ControlMessage message) {
        if (phase != Phase.RUNNING) {
            return;
        }
        obey(termination.answer(node, message.number(), message.kind() == Kind.IDLE_AT_LAST));
    }

    private void obey(TerminationDetector.Verdict verdict) {
        if (verdict == TerminationDetector.Verdict.PROBE_AGAIN) {
            sendToAll(ControlMessage.of(Kind.PROBE));
        } else if (verdict == TerminationDetector.Verdict.ENDED) {
            beginExit(0);
        }
    }

    private void exiting(int node, boolean signalled) {
        if (phase == Phase.STARTING) {
            failed("Node " + node + " was told to end while the job was starting.");
        } else if (phase == Phase.RUNNING && !dismissed.get(node) && !(signalled && canLose(node))) {
            deciderWasSignalled = signalled;
            beginExit(node);
        }
    }

    private void beginExit(int decidingNode) {
        phase = Phase.EXITING;
        decider = decidingNode;
        sendToAll(ControlMessage.of(Kind.EXIT));
    }

    /** Node 0 goes first and closes the terminal, so that daemon threads cannot report the others' going. */
    private void hooksDone(int node) {
        hooksDone.set(node);
        if (phase == Phase.RUNNING) {
            leaving.put(node, failureDetector.now() + LEAVING_MILLIS);
        } else if (phase == Phase.EXITING && hooksDone.cardinality() == nodeCount) {
            phase = Phase.RELEASED;
            failureDetector.dropSuspicions();
            actions.lastCall();
            actions.send(0, ControlMessage.of(Kind.RELEASE));
        }
    }

    private void releaseOthers() {
        for (int node = 1; node < nodeCount && !othersReleased; node++) {
            send(node, ControlMessage.of(Kind.RELEASE));
        }
        othersReleased = true;
    }

    /** Node 0 has the terminal, the statics and {@code main}, and only the decider's process knows the job's status. */
    private boolean canLose(int node) {
        return faults.keepGoing() && phase != Phase.STARTING && node != 0 && node != decider;
    }

    /** {@code Runtime.halt} looks like any other sudden end. With status 0, or in the node's own hooks, it is taken as meant. */
    private void died(NodeDeath death) {
        if (canLose(death.node())) {
            goOnWithout(death);
            return;
        }
        int status = death.jobStatus();
        boolean starting = phase == Phase.STARTING;
        boolean inHooks = phase == Phase.EXITING && !hooksDone.get(death.node());
        boolean meant = death.cause() == NodeDeath.Cause.ENDED
                && !starting
                && (status == 0 || (inHooks && status <= NodeDeath.SIGNALLED));
        if (!meant) {
            actions.reportDeath(death);
        }
        finish(starting && status == 0 ? 1 : status);
    }

    private void goOnWithout(NodeDeath death) {
        int node = death.node();
        dead.set(node);
        failureDetector.stopWatching(node);
        if (death.cause() == NodeDeath.Cause.SILENT) {
            failureDetector.relayFellSilent(node);
        }
        String deathReason = actions.removeDeadNode(death);
        if (phase != Phase.RELEASED) {
            repaired.clear();
            sendToAll(new ControlMessage(Kind.DEAD, node, List.of(deathReason)));
        }
        if (phase == Phase.RUNNING) {
            obey(termination.lose(node));
        }
        hooksDone(node);
        left(node);
    }

    /** A relay gets the blame: it may be dying anyway, and the nodes below it can go on without it. */
    private void muted(int node, int above) {
        suspect(above == 0 ? node : above, NodeDeath.Cause.LOST_TERMINAL, above == 0 ? 0 : node, "");
    }

    private void suspect(int node, NodeDeath.Cause cause, int witness, String detail) {
        if (phase == Phase.RUNNING || phase == Phase.EXITING) {
            failureDetector.suspect(new NodeDeath(node, cause, 1, witness, detail));
        }
    }

    private void repaired(int node, long deaths) {
        if (deaths == dead.cardinality() && phase != Phase.RELEASED) {
            repaired.set(node);
            if (repaired.cardinality() + deaths == nodeCount) {
                sendToAll(ControlMessage.of(Kind.WRITE_OFF, deaths));
            }
        }
    }

    private void finish(int jobStatus) {
        phase = Phase.FINISHED;
        actions.finish(jobStatus);
    }

    private void sendToAll(ControlMessage message) {
        for (int node = 0; node < nodeCount; node++) {
            send(node, message);
        }
    }

    private void send(int node, ControlMessage message) {
        if (!dead.get(node)) {
            actions.send(node, message);
        }
    }
}
