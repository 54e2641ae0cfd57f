package jp.internal.cluster;

import java.util.List;
import jp.spi.profile.ProfileSnapshot.SharedVariable;
import org.jspecify.annotations.Nullable;

/**
 * Makes writes to shared arrays and statics show wherever a message goes. Every message that leaves a node is a release, and its
 * arrival an acquire. Calls and replies do this by themselves. This class itself does nothing, and serves a node until it meets its
 * first shared array.
 */
public class MemoryOrder {
    /** In place of a node, for a release whose message can carry nothing. */
    public static final int ANYWHERE = -1;

    protected MemoryOrder() {}

    /** Whether this node has met a shared array. Until then, no array needs a check. */
    public boolean sharesArrays() {
        return false;
    }

    /** What each marked variable has cost this node so far. */
    public List<SharedVariable> costs() {
        return List.of();
    }

    /**
     * Comes before a message leaves. It may make calls, so the thread must hold no lock that a call's server could need.
     *
     * @return what the message must carry to {@link #acquire}, copied as an argument is; nearly always null
     */
    public @Nullable Object release(int toNode) {
        return null;
    }

    /** Comes after a message has arrived, and before the program goes on. It may make calls. */
    public void acquire(int fromNode, @Nullable Object carried) {}
}
