package jp.launcher.internal.supervision;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.allocation.NodeShare;
import jp.launcher.internal.hosts.NetworkInterfaces;
import jp.launcher.internal.hosts.NetworkLayout;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.process.NodeCommand;
import jp.launcher.internal.process.NodeProcess;
import jp.launcher.internal.process.VmLogWatcher;
import jp.launcher.internal.program.JobProgram;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import jp.spi.coordinator.NodeDeath;
import karmi.transport.spi.host.ProcFiles;

/** Nodes that are this launcher's own children. */
public final class LocalNodes implements NodeProcesses {
    private final JobPlan plan;
    private final JobProgram program;
    private final NetworkLayout layout;
    private final VmLogWatcher vmLogs = new VmLogWatcher();
    private final List<Process> processes = new ArrayList<>();

    public LocalNodes(JobPlan plan, JobProgram program) throws LaunchException {
        this.plan = plan;
        this.program = program;
        String interfaces = plan.network().interfaces();
        layout = NetworkLayout.onOneHost(
                plan.network(),
                plan.nodeCount(),
                interfaces == null ? List.of() : NetworkInterfaces.choose(interfaces));
    }

    @Override
    public ListenAddresses gate() {
        return ListenAddresses.LOOPBACK;
    }

    @Override
    public void start(JobTicket ticket, List<String> gate, Supervisor supervisor)
            throws LaunchException, InterruptedException {
        int count = plan.nodeCount();
        NodeCommand command = new NodeCommand(program, new NodeShare(count, count, false), false);
        command.checkJvmOptions(plan.startTimeout());
        vmLogs.create(program, 0, count);
        for (int next = 0; next < count; next++) {
            int node = next;
            try {
                NodeProcess child = new NodeProcess(command, node, gate.get(0), ticket, vmLogs, false);
                processes.add(child.process);
                child.onExit(
                        status -> supervisor.nodeEnded(NodeDeath.ofProcess(node, status, child.hostRanOutOfMemory())));
            } catch (IOException e) {
                throw LaunchException.failure("Could not start node " + node + ": " + e.getMessage());
            }
        }
        vmLogs.follow(supervisor.dumps::signalled);
    }

    @Override
    public NetworkLayout layout() {
        return layout;
    }

    @Override
    public boolean hasProcess(int node) {
        return node < processes.size();
    }

    @Override
    public String describe(int node) {
        return node + " (" + ProcFiles.hostName() + ", pid "
                + processes.get(node).pid() + ")";
    }

    @Override
    public String describeLate(BitSet nodes) {
        return "node " + nodes.stream().mapToObj(this::describe).collect(Collectors.joining(", "));
    }

    @Override
    public void kill(int node) {
        processes.get(node).destroyForcibly();
    }

    @Override
    public void end() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly();
        }
        for (Process process : processes) {
            process.waitFor();
        }
        vmLogs.finish();
    }
}
