package jp.launcher.internal.options;

import java.time.Duration;
import java.util.List;
import jp.launcher.internal.hosts.HostList;
import jp.launcher.internal.hosts.NetworkOptions;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.report.ReportFile;
import jp.spi.JobSettings;
import jp.spi.control.FaultPolicy;
import org.jspecify.annotations.Nullable;

/**
 * The job that a command line asks for.
 *
 * @param hosts where {@code mpirun} is to start the nodes; empty if this launcher does not run it
 * @param restarts how often the job may still start again
 */
public record JobPlan(
        int nodeCount,
        List<HostList.Entry> hosts,
        JobProgram program,
        NetworkOptions network,
        @Nullable String rendezvous,
        Duration startTimeout,
        FaultPolicy faults,
        int restarts,
        @Nullable ReportFile profile,
        boolean progress,
        boolean verbose) {
    /** The plan for the run that follows a node's death. */
    public JobPlan restarted(boolean inputRewound) {
        JobProgram next = inputRewound ? program : program.withOption(JobSettings.INPUT_SPENT.option(true));
        return new JobPlan(
                nodeCount,
                hosts,
                next,
                network,
                rendezvous,
                startTimeout,
                faults,
                restarts - 1,
                profile,
                progress,
                verbose);
    }
}
