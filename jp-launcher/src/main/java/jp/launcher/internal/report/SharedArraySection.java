package jp.launcher.internal.report;

import static jp.launcher.internal.report.Html.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.ProfileSnapshot.SharedVariable;

/** The part of the report that shows what each {@code @Shared} variable has cost, summed over the nodes. */
final class SharedArraySection {
    /** Below this, the misses of a variable are those of its first use. */
    private static final int MANY_MISSES = 1000;

    /** A miss that brings less than this has fetched little more than one block. */
    private static final int SMALL_MISS_BYTES = 4096;

    private static final int NOTABLE_BYTES = 1 << 20;

    private SharedArraySection() {}

    static String of(List<ProfileSnapshot> nodes) {
        Map<String, SharedVariable> bySite = new TreeMap<>();
        for (ProfileSnapshot node : nodes) {
            node.shared().forEach(variable -> bySite.merge(variable.site(), variable, SharedVariable::plus));
        }
        if (bySite.isEmpty()) {
            return "";
        }
        List<SharedVariable> ranked = new ArrayList<>(bySite.values());
        ranked.sort(Comparator.comparingLong(variable -> -variable.fetchedBytes() - variable.changedBytes()));
        HtmlTable table = new HtmlTable("lines", List.of("Variable"), List.of("Misses", "Fetched", "Changes"), "Hint");
        String body = table.ranked(
                ranked,
                "variable",
                variable -> table.row(
                        List.of(code(variable.site())),
                        List.of(
                                Html.count(variable.misses()),
                                Html.bytes(variable.fetchedBytes()),
                                Html.bytes(variable.changedBytes())),
                        hintFor(variable)));
        return "<section id=shared><h2>Shared arrays</h2>\n" + body + "</section>\n";
    }

    private static String hintFor(SharedVariable variable) {
        long moved = variable.fetchedBytes() + variable.changedBytes();
        if (variable.comparedBytes() > Math.max(NOTABLE_BYTES, 10 * moved)) {
            return TuningHints.hint(
                    "Hand over a copy",
                    "A method of the JDK may keep this array, so " + Html.bytes(variable.comparedBytes())
                            + " were compared before messages. Give that method " + code("clone()") + " of it.");
        }
        if (variable.misses() >= MANY_MISSES && variable.fetchedBytes() < SMALL_MISS_BYTES * variable.misses()) {
            return TuningHints.hint(
                    "Walk it in order",
                    "Each miss is a round trip for a few elements. Give each thread a contiguous range, and let"
                            + " the inner loop run along a row.");
        }
        if (variable.changedBytes() > Math.max(NOTABLE_BYTES, variable.fetchedBytes())) {
            return TuningHints.hint(
                    "Keep it apart",
                    "Most bytes are changes that other nodes read or also write. Let each thread keep to its own"
                            + " part from one step to the next.");
        }
        return TuningHints.hint("Leave it", "Most bytes are those that each node needed once.");
    }
}
