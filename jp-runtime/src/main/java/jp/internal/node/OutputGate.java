package jp.internal.node;

import java.io.IOException;
import java.util.List;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeTree;
import jp.internal.output.JobTerminal;
import jp.internal.output.NodeOutput;
import jp.internal.output.NodePrintStream;
import jp.internal.output.RemoteTerminal;
import jp.spi.control.ControlAcceptor;
import jp.spi.control.ControlSender;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.control.NetworkConfig;
import org.jspecify.annotations.Nullable;

/** Takes a node's place in the tree that carries prints to node 0: it admits the nodes below, and connects to the one above. */
final class OutputGate {
    /** Those of the launcher, of node 0's gate and of multicast. */
    private static final int OTHER_PORTS = 3;

    private final NodeOutput output;
    private final @Nullable ControlAcceptor acceptor;

    /** If a relay dies and the job goes on, the nodes below it come to node 0. */
    private final boolean staysOpen;

    OutputGate(
            int node,
            int nodeCount,
            JobTicket ticket,
            byte[] salt,
            NetworkConfig config,
            boolean keepGoing,
            boolean tagged,
            ControlSender control)
            throws IOException {
        boolean hasRelays = NodeTree.hasChildren(1, nodeCount);
        // These gates can be open while the program runs, whose child processes have the job's own ticket.
        JobTicket admitting = hasRelays ? ticket.saltedWith(salt) : ticket;
        ListenAddresses where = config.oneHost() ? ListenAddresses.LOOPBACK : config.listening();
        output = node == 0
                ? new JobTerminal(nodeCount, tagged)
                : new RemoteTerminal(node, admitting, control, !config.oneHost());
        acceptor = node == 0 || canRelay(node, nodeCount, where) ? new ControlAcceptor(admitting, where, output) : null;
        staysOpen = node == 0 && hasRelays && keepGoing;
        if (keepGoing) {
            Job.current().deadNodes().observe(output);
        }
    }

    /** A breakpoint must not hold up other nodes' prints, and a gate must not take a port that a node needs. */
    private static boolean canRelay(int node, int nodeCount, ListenAddresses where) {
        int ports = where.lastPort() - where.firstPort() + 1;
        return NodeTree.hasChildren(node, nodeCount)
                && !Job.DEBUGGED
                && (where.lastPort() == 0 || ports >= nodeCount + nodeCount / NodeTree.FAN_OUT + OTHER_PORTS);
    }

    /** Where the gate listens, as one text. It is empty if this node relays nothing. */
    String address() {
        return acceptor == null ? "" : String.join(NodeEndpoint.SEPARATOR, acceptor.addresses());
    }

    /** Has {@code System.out} and {@code System.err} lead through the given node, unless this is node 0. */
    void install(Job job, int above, List<String> gate, List<String> rootGate) throws IOException {
        if (output instanceof RemoteTerminal remote) {
            remote.connect(job, above, gate, rootGate);
        }
        NodePrintStream.install(output);
    }

    void showStatus(String line) {
        if (output instanceof JobTerminal terminal) {
            terminal.showStatus(line);
        }
    }

    /** All nodes have connected. */
    void jobStarted() {
        if (acceptor != null && !staysOpen) {
            acceptor.close();
        }
    }

    void close() {
        if (acceptor != null) {
            acceptor.close();
        }
        output.close();
    }
}
