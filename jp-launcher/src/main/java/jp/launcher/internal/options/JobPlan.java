package jp.launcher.internal.options;

import java.time.Duration;
import java.util.List;
import jp.launcher.internal.hosts.HostList;
import jp.launcher.internal.hosts.NetworkOptions;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.report.ReportFile;
import jp.spi.control.FaultPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The job that a command line asks for.
 *
 * @param hosts where {@code mpirun} is to start the nodes; empty if this launcher does not run it
 */
public record JobPlan(
        int nodeCount,
        List<HostList.Entry> hosts,
        JobProgram program,
        NetworkOptions network,
        @Nullable String rendezvous,
        Duration startTimeout,
        FaultPolicy faults,
        @Nullable ReportFile profile,
        boolean progress,
        boolean verbose) {}
