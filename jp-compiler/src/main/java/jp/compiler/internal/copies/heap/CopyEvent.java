package jp.compiler.internal.copies.heap;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One copying of one argument or result, with all that it reaches. */
public final class CopyEvent {
    /** What is known of all the copies that one place in the source makes. */
    public static final class Habit {
        /** Whether a loop makes the copy again and again, each time in place of the one before. */
        boolean isRefreshed;

        /** Whether that is a row among the rows of an array, as the edge of a neighbour's part of a grid is. */
        boolean isEdgeRow;
    }

    public final SourceSite site;

    /** The method or field that gets an argument, as a message names it. Null for what comes out of a remote object. */
    public final @Nullable String receiver;

    /** How a message names it, if the source at its site does not say. */
    public @Nullable String label;

    /** Whether the argument is made in the argument list, so that the caller has no other use for it. */
    public boolean isMadeForCall;

    /** Whether the original is known to be on node 0. */
    public boolean isFromNodeZero;

    /** Whether this stands for the value of a {@code ThreadLocal} on one node. */
    public boolean isThreadLocal;

    /** When the call began whose result this is. */
    public long callStarted = SimulatedThread.NEVER;

    /** What else the remote object holds on to of its result, beyond what is older than the call. */
    public Set<SimulatedObject> kept = Set.of();

    /** Each object's copy. All arguments of a call share it, since they are copied as one graph. */
    final Map<SimulatedObject, SimulatedObject> graph;

    final Habit habit;
    final SimulatedThread thread;
    final int pass;
    final SimulatedBranch branch;
    final long time;
    final long lastSynchronization;
    final Set<SimulatedThread> writers = new LinkedHashSet<>();

    /** Whether anything leaves the copy other than through the threads that write it. */
    boolean isCollected;

    CopyEvent(
            SourceSite site,
            @Nullable String receiver,
            Map<SimulatedObject, SimulatedObject> graph,
            Habit habit,
            Timeline timeline) {
        this.site = site;
        this.receiver = receiver;
        this.graph = graph;
        this.habit = habit;
        this.thread = timeline.thread;
        this.pass = thread.passes;
        this.branch = timeline.branch;
        this.time = timeline.tick();
        this.lastSynchronization = thread.lastSynchronization;
    }

    public String name() {
        return label == null ? site.quote() : label;
    }
}
