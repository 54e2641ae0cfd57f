package jp.internal.dump;

import java.util.List;
import jp.internal.team.MemberStatus;
import org.jspecify.annotations.Nullable;

/**
 * One Java thread at one moment.
 *
 * @param logicalThread the same on all nodes
 * @param parts outermost first
 * @param synchronizers the {@code java.util.concurrent} locks that it holds
 * @param members its parts in teams
 */
record ThreadSample(
        String logicalThread,
        int node,
        String name,
        Kind kind,
        boolean daemon,
        Thread.State state,
        @Nullable ThreadWait awaited,
        List<StackPart> parts,
        List<DumpLock> synchronizers,
        List<MemberStatus> members) {
    enum Kind {
        PLATFORM,
        VIRTUAL,
        /** The JVM or the runtime started it for its own ends. It may run the program's code all the same. */
        BACKGROUND,
        /** It stands for a thread that began on another node. */
        SERVING
    }
}
