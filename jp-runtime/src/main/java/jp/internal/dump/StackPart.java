package jp.internal.dump;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a Java stack that runs one call of a logical thread, or that thread's own code.
 *
 * @param depth its place among the logical thread's parts on all nodes; 0 where the thread began
 * @param callee the node that it is calling, as in "node 2"
 * @param frames innermost first
 * @param held for {@link Role#HOLDING}, the monitor, unless the thread has let go of it to wait
 */
record StackPart(int node, int depth, Role role, @Nullable String callee, List<DumpFrame> frames, List<DumpLock> held) {
    enum Role {
        /** The logical thread is here. */
        RUNNING,
        CALLING,
        /** It holds a monitor for a {@code synchronized} block of the part below, which is on another node. */
        HOLDING
    }

    StackPart with(List<DumpFrame> others) {
        return new StackPart(node, depth, role, callee, others, held);
    }
}
