package jp.launcher.internal.report;

import static jp.launcher.internal.report.Html.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.spi.profile.CalleeInfo;
import jp.spi.profile.ProfileSnapshot;

/** Chooses what to suggest for a line. Each hint is markup that starts with its gist. */
final class TuningHints {
    /** A write to a cached object costs several round trips, so it takes many reads to pay for one. */
    private static final int READS_TO_A_WRITE = 5;

    /** Below this, the cost of a line is that of first calls, and says little about its callee. */
    private static final int FEW_CALLS = 10;

    private static final int BULKY_BYTES = 4096;

    private static final String AT = code("@at");
    private static final String READ_ONLY = code("@ReadOnly");

    // The job's remote calls, by class.
    private final Map<String, Long> reads = new HashMap<>();
    private final Map<String, Long> writes = new HashMap<>();

    TuningHints(List<ProfileSnapshot> nodes) {
        for (ProfileSnapshot node : nodes) {
            for (ProfileSnapshot.Line line : node.lines()) {
                CalleeInfo callee = line.callee();
                if (callee.kind().readsObject() || callee.kind() == CalleeInfo.Kind.WRITE) {
                    (callee.kind().readsObject() ? reads : writes).merge(callee.owner(), line.calls(), Long::sum);
                }
            }
        }
    }

    /** Takes a line's usages, the costliest first. A line that also writes gets no advice to keep copies. */
    String of(List<LineUsage> usages) {
        LineUsage first = usages.get(0);
        boolean reads = first.callee.kind().readsObject() || first.callee.kind() == CalleeInfo.Kind.STATIC_READ;
        return of(usages.stream()
                .filter(usage -> reads
                        && (usage.callee.kind() == CalleeInfo.Kind.WRITE
                                || usage.callee.kind() == CalleeInfo.Kind.STATIC_WRITE))
                .findFirst()
                .orElse(first));
    }

    String of(LineUsage usage) {
        return switch (usage.callee.kind()) {
            case READ, FIELD_READ -> isMostlyRead(usage) ? cache(usage) : move(usage);
            case WRITE -> isLongRunning(usage) ? overlap() : move(usage);
            case STATIC_READ ->
                hint(
                        "Mark it immutable",
                        "Statics live on node 0. One that never changes can be " + code("static final") + " and "
                                + READ_ONLY + ", and is then kept on every node.");
            case STATIC_WRITE ->
                hint("Move it", "Statics live on node 0. Keep this state in an object beside its users.");
            case NEW ->
                hint(
                        "Move it",
                        "This makes objects on other nodes. If this node is their main user, place them here with " + AT
                                + " or " + code("setTarget()") + ".");
            case MONITOR ->
                hint(
                        "Move it",
                        "The monitor is on another node. Move the block into a " + code("synchronized")
                                + " method of the object, which is one round trip.");
            case COLLECTIVE ->
                isLongRunning(usage)
                        ? balance()
                        : hint(
                                "Meet less often",
                                "This time includes the wait for the slowest party. Even out their work, or do more in each"
                                        + " operation: one " + code("allReduce")
                                        + " of an array can replace several of numbers.");
            case SYNCHRONIZER ->
                isLongRunning(usage)
                        ? balance()
                        : hint("Move it", "Create it beside its main user, with " + AT + ", or use it less often.");
            case THREAD -> balance();
            case TASK ->
                hint(
                        "Keep it coarse",
                        "These tasks ran on other nodes, as they should. If each takes only microseconds, give it more"
                                + " work, or use " + code("Cluster.forEach") + ".");
        };
    }

    private boolean isMostlyRead(LineUsage usage) {
        String owner = usage.callee.owner();
        return usage.calls >= FEW_CALLS
                && !usage.callee.resident()
                && reads.getOrDefault(owner, 0L) >= READS_TO_A_WRITE * writes.getOrDefault(owner, 0L);
    }

    /** The time of bulky or aggregated calls is their own cost. */
    private static boolean isLongRunning(LineUsage usage) {
        return usage.trips == usage.calls
                && 2 * usage.slowTrips > usage.trips
                && !isBulky(usage)
                && (usage.trips >= FEW_CALLS || usage.nanos > 250_000_000L * usage.trips);
    }

    private static boolean isBulky(LineUsage usage) {
        return usage.bytes >= BULKY_BYTES * usage.calls;
    }

    private String cache(LineUsage usage) {
        CalleeInfo callee = usage.callee;
        String type = code(Html.simpleName(callee.owner()));
        boolean method = callee.kind() == CalleeInfo.Kind.READ;
        if (callee.cached()) {
            return hint(
                    "Cache it",
                    type + " is cached, yet these reads travel. Write it less often"
                            + (method ? ", and see that the method is " + READ_ONLY + ". " : ". ")
                            + code("-Djp.cache.log=true") + " says if it cannot be copied.");
        }
        long read = reads.getOrDefault(callee.owner(), 0L);
        String share = Html.share(read, read + writes.getOrDefault(callee.owner(), 0L));
        return hint(
                "Cache it",
                share + " of the remote calls to " + type
                        + " only read. If its own node rarely writes it, mark the class " + code("@Cached")
                        + (method ? ", and the method " + READ_ONLY + "." : "."));
    }

    private static String move(LineUsage usage) {
        if (usage.trips == 0) {
            return hint("Move it", "Nobody waits for these asynchronous calls, but beside the caller they cost less.");
        }
        if (isBulky(usage)) {
            return hint(
                    "Move it",
                    "Each call carries " + Html.bytes(usage.bytes / usage.calls) + ". Keep that data on the node that"
                            + " works on it, and send only what changes.");
        }
        String place =
                usage.callee.resident() ? AT : AT + ", " + code("migrate") + " or " + code("--placement adaptive");
        if (5 * usage.callsOfPair >= 4 * usage.calls) {
            return hint(
                    "Move it",
                    Html.share(usage.callsOfPair, usage.calls) + " of these calls go from node " + usage.from
                            + " to node " + usage.to + ". Bring the object to its caller, with " + place + ".");
        }
        return hint(
                "Move it",
                "These calls join several pairs of nodes. Put each object beside its main caller, with " + place
                        + ", or do more in one call.");
    }

    private static String overlap() {
        return hint(
                "Overlap it",
                "The time is the method's own, so moving it gains little. If the caller has other work, use "
                        + code("Async.call") + ".");
    }

    private static String balance() {
        return hint("Balance it", "This waits for other threads, not for the network. Share the work out evenly.");
    }

    static String of(ProfileSnapshot.Copy copy) {
        String type = code(Html.simpleName(copy.type()));
        String marker = code("karmi.Immutable");
        return hint(
                "Mark it immutable",
                switch (copy.shape()) {
                    case FINAL_FIELDS ->
                        "All fields of " + type + " are final. If nothing that they refer to changes, implement "
                                + marker + ".";
                    case MUTABLE ->
                        "If no " + type + " changes once it is made, make its fields final and implement " + marker
                                + ".";
                    case FOREIGN ->
                        "If this value never changes, pass it inside a class that implements " + marker + ".";
                });
    }

    static String hint(String gist, String advice) {
        return "<strong>" + gist + ".</strong> " + advice;
    }
}
