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
import jp.compiler.internal.text.Difference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements that change a copy which nothing uses afterwards. Such a change is meant for the original, even
 * where the code that reads the original is not at hand.
 */
final class LostChanges {
    private final Map<Instance, Site> unused = new LinkedHashMap<>();
    private final Map<Instance, Set<Site>> readAt = new HashMap<>();
    private final Set<Instance> published = new HashSet<>();

    private static boolean matters(Instance object) {
        return object.isHeldElsewhere() || (object.isCaptured && object.original.isExposed);
    }

    void changed(Instance object, Site site) {
        if (matters(object) && !published.contains(object)) {
            unused.putIfAbsent(object, site);
        }
    }

    /** A read that was also made before the change only feeds a loop's next change. */
    void read(Instance object, Site site) {
        if (matters(object)
                && readAt.computeIfAbsent(object, key -> new HashSet<>()).add(site)) {
            used(object);
        }
    }

    /** One use makes all changes useful, since a loop's last round often makes one too many. */
    void used(Instance object) {
        if (!object.isCaptured && unused.remove(object) != null) {
            published.add(object);
        }
    }

    /** It is stored where code that is not at hand can read it. */
    void publish(Instance object) {
        if (matters(object)) {
            used(object);
            published.add(object);
        }
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        unused.forEach((object, site) -> {
            if (!object.madeBy().habit.isEdgeRow) {
                findings.add(finding(object, site).causedBy(List.of(object)));
            }
        });
        return findings;
    }

    /** It stands at the change if that is in the method that got the copy, and otherwise at the copy. */
    static Finding finding(Instance object, Site change) {
        Site copy = object.madeBy().site;
        if (object.madeBy().receiver != null) {
            return Finding.of(copy, Difference.CAPTURED_CHANGE, change);
        }
        return methodAround(copy) == methodAround(change)
                ? Finding.of(change, Difference.CHANGED_COPY, object.madeBy().name())
                : Finding.of(copy, Difference.CHANGED_RESULT, object.madeBy().name(), change);
    }

    private static @Nullable Tree methodAround(Site site) {
        TreePath path = site.unit().pathTo(site.tree());
        while (path != null && !(path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof ClassTree)) {
            path = path.getParentPath();
        }
        return path == null ? null : path.getLeaf();
    }
}
