package jp.compiler.internal.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Where the trees of one file stand in its text. */
public final class TreePositions {
    private record Range(int start, int end) {}

    private final SourcePositions javac;
    private final CompilationUnitTree file;

    /** Null if nothing but javac touches the trees. */
    private @Nullable IdentityHashMap<Tree, Range> parsed;

    public TreePositions(SourcePositions javac, CompilationUnitTree file) {
        this.javac = javac;
        this.file = file;
    }

    /** For a file that has just been parsed. An annotation processor may give its own trees, and these, any position. */
    public void remember() {
        IdentityHashMap<Tree, Range> ranges = new IdentityHashMap<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree != null) {
                    ranges.put(tree, new Range(start(tree), end(tree)));
                }
                return super.scan(tree, null);
            }
        }.scan(file, null);
        parsed = ranges;
    }

    int start(Tree node) {
        Range range = parsed == null ? null : parsed.get(node);
        return range != null ? range.start : (int) javac.getStartPosition(file, node);
    }

    int end(Tree node) {
        Range range = parsed == null ? null : parsed.get(node);
        return range != null ? range.end : (int) javac.getEndPosition(file, node);
    }

    boolean isInText(Tree node) {
        return end(node) >= 0 && (parsed == null || parsed.containsKey(node));
    }
}
