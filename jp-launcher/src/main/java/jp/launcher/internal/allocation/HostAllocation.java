package jp.launcher.internal.allocation;

import java.nio.file.Path;
import java.util.Map;
import karmi.transport.spi.host.ProcFiles;

/**
 * What all of a job's processes on this host may use together. Either amount can be {@link #UNLIMITED}.
 *
 * @param scheduled whether Slurm, PBS or LSF has set it aside for the job
 */
public record HostAllocation(long megabytes, long cores, boolean scheduled) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** Takes a process's variables, and its folder in {@code /proc}. */
    public static HostAllocation of(Map<String, String> environment, Path process) {
        long enforced = ifBelowHost(ControlGroups.memoryLimit(process), process);
        if (environment.containsKey("SLURM_JOB_ID")) {
            long cores = amount(environment.getOrDefault("SLURM_CPUS_ON_NODE", ""));
            // A step inherits its job's variables, or has none. Only the limit tells what it has asked for itself.
            long ofStep = residentLimit(process);
            long declared = ofStep == UNLIMITED ? ofSlurmJob(environment, cores) : ofStep;
            return new HostAllocation(Math.min(enforced, ifBelowHost(declared, process)), cores, true);
        }
        if (environment.containsKey("PBS_JOBID") || environment.containsKey("LSB_JOBID")) {
            // A site can mean these for each process or for the host. A control group leaves no such doubt.
            long declared =
                    Math.min(residentLimit(process), megabytesOf(environment.getOrDefault("LSB_CG_MEMLIMIT", "")));
            return new HostAllocation(
                    enforced == UNLIMITED ? ifBelowHost(declared, process) : enforced, UNLIMITED, true);
        }
        return new HostAllocation(enforced, UNLIMITED, false);
    }

    private static long ofSlurmJob(Map<String, String> environment, long cores) {
        String perNode = environment.get("SLURM_MEM_PER_NODE");
        if (perNode != null) {
            return amount(perNode);
        }
        long perCore = amount(environment.getOrDefault("SLURM_MEM_PER_CPU", ""));
        return cores == UNLIMITED || perCore == UNLIMITED ? UNLIMITED : cores * perCore;
    }

    /** A limit above the host's memory limits nothing. */
    private static long ifBelowHost(long megabytes, Path process) {
        if (megabytes == UNLIMITED) {
            return UNLIMITED;
        }
        String total = ProcFiles.firstLine(process.resolveSibling("meminfo").toString(), "MemTotal:");
        return megabytes <= amount(total.split(" ", -1)[0]) >> 10 ? megabytes : UNLIMITED;
    }

    /** That of {@code ulimit -m}. Linux does not enforce it, but all three schedulers put the job's memory there. */
    private static long residentLimit(Path process) {
        String limits = ProcFiles.firstLine(process.resolve("limits").toString(), "Max resident set");
        return megabytesOf(limits.split(" ", -1)[0]);
    }

    static long megabytesOf(String bytes) {
        long amount = amount(bytes);
        return amount == UNLIMITED ? UNLIMITED : amount >> 20;
    }

    /** No limit is written as 0, as a word, or as a number of 19 digits or more. LSF writes hexadecimal. */
    private static long amount(String text) {
        return text.matches("[1-9][0-9]{0,17}|0x0*[1-9a-fA-F]\\p{XDigit}{0,13}") ? Long.decode(text) : UNLIMITED;
    }
}
