package jp.launcher.internal.process;

import java.io.File;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jp.launcher.internal.allocation.NodeShare;
import karmi.transport.spi.host.ProcFiles;

/** The class-data archive that shortens a node's start. {@code bin/archives.sh} makes it of the libraries. */
final class ClassArchive {
    /** Set by {@code bin/javaparty}, if the archives in that folder fit the JDK and the jars. */
    private static final String FOLDER = "jp.archives";

    /**
     * With any of these, the user has a plan for class data, or options in a file that could have one. A JVM refuses some of
     * them beside an archive, and {@code -Xshare:on} would make one that does not fit an error.
     */
    private static final List<String> OWN_PLANS = List.of(
            "-Xshare",
            "SharedArchive",
            "SharedSpaces",
            "ArchiveClasses",
            "DynamicDump",
            "-XX:AOT",
            "-XX:Flags",
            "OptionsFile",
            "@");

    /** With any of these, a JVM may be unable to use this archive, where the JDK has one of its own that it can use. */
    private static final List<String> OTHER_LAYOUTS = List.of("Compressed", "CompactObjectHeaders", "UseZGC");

    /** These can hook class loading. JDK 17 then crashes on an archived class that it has generated, and so has no file for. */
    private static final List<String> HOOKS = List.of("FlightRecord", "-javaagent", "-agentlib", "-agentpath");

    /** A heap of about 32 GB is such a layout too, since it needs references of 64 bits. */
    private static final double LARGE_HEAP_BYTES = 30.0 * (1 << 30);

    private static final Pattern HEAP_PERCENT = Pattern.compile("RAMPercentage=([0-9]+)");

    private ClassArchive() {}

    /** They go before the node's other options, so that a {@code -Xlog} among those still counts. */
    static List<String> jvmOptions(String others) {
        String folder = System.getProperty(FOLDER);
        if (folder == null
                || mentions(others, OWN_PLANS)
                || mentions(others, HOOKS)
                || mentions(others, OTHER_LAYOUTS)
                || hasLargeHeap(others)) {
            return List.of();
        }
        File archive = new File(folder, "node.jsa");
        return archive.isFile()
                ? List.of("-XX:SharedArchiveFile=".concat(archive.getPath()), "-Xlog:cds*=off")
                : List.of();
    }

    private static boolean hasLargeHeap(String options) {
        if (NodeShare.megabytesAfter("-Xm[xs]|HeapSize=", options) * (1 << 20) > LARGE_HEAP_BYTES) {
            return true;
        }
        for (Matcher percent = HEAP_PERCENT.matcher(options); percent.find(); ) {
            String kilobytes = ProcFiles.firstLine("/proc/meminfo", "MemTotal:").split(" ", -1)[0];
            if (!kilobytes.isEmpty()
                    && Double.parseDouble(kilobytes) * 1024 * Double.parseDouble(percent.group(1)) / 100
                            > LARGE_HEAP_BYTES) {
                return true;
            }
        }
        return false;
    }

    private static boolean mentions(String options, List<String> words) {
        for (String word : words) {
            if (options.contains(word)) {
                return true;
            }
        }
        return false;
    }
}
