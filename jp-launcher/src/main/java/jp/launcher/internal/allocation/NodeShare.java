package jp.launcher.internal.allocation;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.launcher.internal.LaunchException;

/**
 * A node's part of its host. Left alone, each JVM would size its heap and its thread pools for the whole machine.
 *
 * @param neighbours the job's nodes on the host, with this one
 * @param onSameCores those of them that are bound to the same processors
 * @param isRank whether {@code mpirun} or {@code srun} gave the host to the job
 */
public record NodeShare(int neighbours, int onSameCores, boolean isRank) {
    /** {@code MinRAMPercentage} is the largest heap of a small machine. */
    private static final List<String> LARGEST_HEAP = List.of("-Xmx", "-XX:MaxHeapSize=", "-XX:MaxRAM", "-XX:MinRAM");

    /** A JVM refuses a largest heap below any of these. */
    private static final String LEAST_HEAP = "-Xms|-XX:(?:Min|Initial|SoftMax)HeapSize=";

    /** Of a node's memory. The rest is for stacks, code, buffers and the collector. */
    private static final int HEAP_PERCENT = 75;

    private static final int JVM_DEFAULT_PERCENT = 25;
    private static final long LAUNCHER_MEGABYTES = 64;
    private static final long LEAST_MEGABYTES = 32;

    /** Leaves out what the user's options settle. */
    public List<String> jvmOptions(String usersOptions, HostAllocation allocation, int processors)
            throws LaunchException {
        List<String> options = new ArrayList<>();
        long cores = Math.min(processors / onSameCores, allocation.cores() / neighbours);
        if (cores < processors && !usersOptions.contains("-XX:ActiveProcessorCount=")) {
            options.add("-XX:ActiveProcessorCount=".concat(Long.toString(Math.max(1, cores))));
        }
        for (String option : LARGEST_HEAP) {
            if (usersOptions.contains(option)) {
                return options;
            }
        }
        double percent = (double) HEAP_PERCENT / neighbours;
        if (allocation.megabytes() != HostAllocation.UNLIMITED) {
            options.add(String.join("", "-Xmx", Long.toString(heapMegabytes(usersOptions, allocation)), "m"));
        } else if (isRank || percent < JVM_DEFAULT_PERCENT) {
            // The JVM raises this to -Xms by itself.
            options.add("-XX:MaxRAMPercentage=".concat(Double.toString(percent)));
        }
        return options;
    }

    private long heapMegabytes(String usersOptions, HostAllocation allocation) throws LaunchException {
        long ofNode = (allocation.megabytes() - LAUNCHER_MEGABYTES * (isRank ? neighbours : 1)) / neighbours;
        long heap = ofNode * HEAP_PERCENT / 100;
        if (!isRank && !allocation.scheduled()) {
            // Other programs may live in the same control group.
            heap = Math.min(heap, allocation.megabytes() * JVM_DEFAULT_PERCENT / 100);
        }
        long asked = (long) Math.ceil(megabytesAfter(LEAST_HEAP, usersOptions));
        if (asked > Math.max(LEAST_MEGABYTES, ofNode)) {
            throw LaunchException.failure("A heap that starts at " + asked + " MB does not fit: the job has "
                    + allocation.megabytes() + " MB on this host, which leaves a node " + Math.max(0, ofNode)
                    + " MB. Lower -J-Xms, or give the job more memory.");
        }
        return Math.max(LEAST_MEGABYTES, Math.max(heap, asked));
    }

    /** The largest size that follows a match of the pattern, or 0. */
    public static double megabytesAfter(String pattern, String options) {
        double largest = 0;
        for (Matcher size = Pattern.compile(String.join("", "(?:", pattern, ")([0-9]+)([kmgtKMGT]?)"))
                        .matcher(options);
                size.find(); ) {
            int thousands = size.group(2).isEmpty()
                    ? 0
                    : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
            largest = Math.max(largest, Math.scalb(Double.parseDouble(size.group(1)), 10 * thousands - 20));
        }
        return largest;
    }
}
