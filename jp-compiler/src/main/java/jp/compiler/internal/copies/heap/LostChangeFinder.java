package jp.compiler.internal.copies.heap;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements that change a copy which nothing uses afterwards. Such a change is meant for the original, even
 * where the code that reads the original is not at hand.
 */
final class LostChangeFinder {
    private final Map<SimulatedObject, SourceSite> unused = new LinkedHashMap<>();
    private final Map<SimulatedObject, Set<SourceSite>> readAt = new HashMap<>();
    private final Set<SimulatedObject> published = new HashSet<>();

    private static boolean matters(SimulatedObject object) {
        return object.isHeldElsewhere() || (object.isCaptured && object.original.isExposed);
    }

    void changed(SimulatedObject object, SourceSite site) {
        if (matters(object) && !published.contains(object)) {
            unused.putIfAbsent(object, site);
        }
    }

    /** A read that was also made before the change only feeds a loop's next change. */
    void read(SimulatedObject object, SourceSite site) {
        if (matters(object)
                && readAt.computeIfAbsent(object, key -> new HashSet<>()).add(site)) {
            used(object);
        }
    }

    /** One use makes all changes useful, since a loop's last round often makes one too many. */
    void used(SimulatedObject object) {
        if (!object.isCaptured && unused.remove(object) != null) {
            published.add(object);
        }
    }

    /** It is stored where code that is not at hand can read it. */
    void publish(SimulatedObject object) {
        if (matters(object)) {
            used(object);
            published.add(object);
        }
    }

    List<CopyFinding> findings(SharedArrayTracker sharing) {
        List<CopyFinding> findings = new ArrayList<>();
        unused.forEach((object, site) -> {
            if (!object.madeBy().habit.isEdgeRow) {
                findings.add(
                        finding(object, site).causedBy(List.of(object)).endedByMarking(sharing.variableToMark(object)));
            }
        });
        return findings;
    }

    /** It stands at the change if that is in the method that got the copy, and otherwise at the copy. */
    static CopyFinding finding(SimulatedObject object, SourceSite change) {
        SourceSite copy = object.madeBy().site;
        if (object.madeBy().receiver != null) {
            return CopyFinding.of(copy, DifferenceWarning.CAPTURED_CHANGE, change);
        }
        return methodAround(copy) == methodAround(change)
                ? CopyFinding.of(
                        change, DifferenceWarning.CHANGED_COPY, object.madeBy().name())
                : CopyFinding.of(
                        copy, DifferenceWarning.CHANGED_RESULT, object.madeBy().name(), change);
    }

    private static @Nullable Tree methodAround(SourceSite site) {
        TreePath path = site.unit().pathTo(site.tree());
        while (path != null && !(path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof ClassTree)) {
            path = path.getParentPath();
        }
        return path == null ? null : path.getLeaf();
    }
}
