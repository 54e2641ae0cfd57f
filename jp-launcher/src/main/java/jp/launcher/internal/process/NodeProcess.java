package jp.launcher.internal.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import jp.spi.control.JobTicket;
import karmi.transport.spi.host.ProcFiles;

/** A node's process, as its parent sees it. */
public final class NodeProcess {
    /**
     * Has the kernel kill the node when its parent goes, where the system has the tool. A node that is stopped, or whose JVM
     * is stuck, would never see its link close. The node ignores SIGUSR1, since its parent reports that.
     */
    private static final String TETHER =
            "trap '' USR1; setpriv --pdeathsig KILL true 2>/dev/null && exec setpriv --pdeathsig KILL \"$@\"; exec \"$@\"";

    /** What goes before such a command line. */
    static final List<String> TETHERED = List.of("/bin/sh", "-c", TETHER, "javaparty");

    public final Process process;
    private final String killsBefore = kernelKills();

    /** The calling thread must outlive the node, since the kernel takes that thread for the parent. */
    public NodeProcess(NodeCommand command, int node, String gate, JobTicket ticket, VmLogWatcher vmLogs, boolean piped)
            throws IOException {
        List<String> wrapper = new ArrayList<>(TETHERED);
        wrapper.addAll(vmLogs.wrapperOf(node));
        process = command.start(node, gate, ticket, wrapper, piped);
    }

    /** Gives the exit status to an action that does not block. No thread waits for it but the JDK's own. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the action.
    public void onExit(IntConsumer action) {
        process.onExit().thenAccept(ended -> action.accept(ended.exitValue()));
    }

    /** Whether the kernel has killed any process of this host for lack of memory since this one began. */
    public boolean hostRanOutOfMemory() {
        return !kernelKills().equals(killsBefore);
    }

    private static String kernelKills() {
        return ProcFiles.firstLine("/proc/vmstat", "oom_kill ");
    }
}
