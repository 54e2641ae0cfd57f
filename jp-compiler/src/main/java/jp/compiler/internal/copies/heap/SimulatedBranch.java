package jp.compiler.internal.copies.heap;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a run that may or may not happen. Whatever is done in it is tagged with it, so the run can take one
 * branch after another with no copy of its state.
 */
public final class SimulatedBranch {
    final @Nullable SimulatedBranch parent;
    private final int depth;

    /** Whether the run is at a place that this branch does not lead to, such as its {@code else}. */
    public boolean hidden;

    /** Whether the run is still in it, so that what it did has happened for certain. */
    boolean open = true;

    /** The same for the arms of one {@code if} or {@code switch}. */
    private final @Nullable Object choice;

    SimulatedBranch(@Nullable SimulatedBranch parent, @Nullable Object choice) {
        this.choice = choice;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    boolean isVisible() {
        for (SimulatedBranch branch = this; branch != null && !branch.open; branch = branch.parent) {
            if (branch.hidden) {
                return false;
            }
        }
        return true;
    }

    /** Whether no real run takes both. */
    boolean excludes(SimulatedBranch other) {
        SimulatedBranch first = this;
        SimulatedBranch second = other;
        while (first.parent != second.parent) {
            if (first.depth >= second.depth) {
                first = Objects.requireNonNull(first.parent);
            } else {
                second = Objects.requireNonNull(second.parent);
            }
        }
        return first != second && first.choice != null && first.choice == second.choice;
    }

    boolean isWithin(SimulatedBranch outer) {
        SimulatedBranch branch = this;
        while (branch != null && branch.depth > outer.depth) {
            branch = branch.parent;
        }
        return branch == outer;
    }
}
