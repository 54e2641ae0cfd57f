package jp.launcher;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import jp.internal.job.Death;
import jp.internal.job.Listening;
import jp.internal.job.Ticket;
import karmi.transport.internal.Proc;

/** Nodes that are this launcher's own children. */
final class LocalNodes implements Nodes {
    private final JobPlan plan;
    private final Program program;
    private final Layout layout;
    private final VmLogs vmLogs = new VmLogs();
    private final List<Process> processes = new ArrayList<>();

    LocalNodes(JobPlan plan, Program program) throws LaunchException {
        this.plan = plan;
        this.program = program;
        String interfaces = plan.network().interfaces();
        layout = Layout.onOneHost(
                plan.network(), plan.nodeCount(), interfaces == null ? List.of() : Interfaces.choose(interfaces));
    }

    @Override
    public Listening gate() {
        return Listening.LOOPBACK;
    }

    @Override
    public void start(Ticket ticket, List<String> gate, Supervisor supervisor)
            throws LaunchException, InterruptedException {
        int count = plan.nodeCount();
        NodeCommand command = new NodeCommand(program, new Share(count, count, false), false);
        command.checkJvmOptions(plan.startTimeout());
        vmLogs.create(program, 0, count);
        for (int next = 0; next < count; next++) {
            int node = next;
            try {
                Child child = new Child(command, node, gate.get(0), ticket, vmLogs, false);
                processes.add(child.process);
                DaemonThreads.start(
                        "watch",
                        () -> supervisor.nodeEnded(
                                Death.ofProcess(node, child.process.waitFor(), child.hostRanOutOfMemory())));
            } catch (IOException e) {
                throw LaunchException.failure("Could not start node " + node + ": " + e.getMessage());
            }
        }
        vmLogs.follow(supervisor.dumps::signalled);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public boolean hasProcess(int node) {
        return node < processes.size();
    }

    @Override
    public String describe(int node) {
        return node + " (" + Proc.hostName() + ", pid " + processes.get(node).pid() + ")";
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
