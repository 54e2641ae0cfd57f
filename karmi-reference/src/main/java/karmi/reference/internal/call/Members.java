package karmi.reference.internal.call;

import java.util.List;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.spi.ClusterMembership;

/** What a {@link ClusterMembership} can do to its endpoint. */
public final class Members {
    private Members() {}

    /**
     * Cuts a peer off for good. Calls to it fail with the obituary. The methods that run for it are interrupted, and its
     * {@link Holds} end. A second time, this does nothing more.
     */
    public static void expel(Peer peer, String obituary) {
        RemotePeer member = (RemotePeer) peer;
        member.node.doorman.bar(member.number());
        member.expel(obituary);
        member.node.doorman.expel(member.number());
        member.node.strands.bereave();
    }

    /** The member where the calling logical thread began. */
    public static int originOfThread(Endpoint endpoint) {
        return (int) strandOf(endpoint).id.origin();
    }

    /** The member whose call this thread is running, or -1. */
    public static int caller(Endpoint endpoint) {
        return strandOf(endpoint).top() instanceof ServerCall call ? (int) call.connection.visit.endpoint : -1;
    }

    /** Has this thread, if it serves another member's, settle with the {@link ClusterMembership} once it is idle. */
    public static void reviewLater(Endpoint endpoint) {
        strandOf(endpoint).bereaved = true;
    }

    /**
     * Runs code whose calls may have to wait their turn behind methods that still run as this logical thread. What those
     * methods call here meanwhile shares no connection, since it would queue behind such a call.
     */
    public static void amongOrphans(Endpoint endpoint, Runnable calls) {
        LogicalThread strand = strandOf(endpoint);
        boolean before = strand.amongOrphans;
        strand.amongOrphans = true;
        try {
            calls.run();
        } finally {
            strand.amongOrphans = before;
            strand.soughtOrphans = true;
            strand.bereaved = true;
        }
    }

    /**
     * Runs code, and keeps until its end the interrupts that come with the calls which this thread is serving. That covers
     * all of them, since an orphan passes its own on like any other.
     */
    public static void sheltered(Endpoint endpoint, Runnable code) {
        List<ServerCall> served = strandOf(endpoint).served();
        served.forEach(call -> call.connection.shelter(call));
        boolean interrupted = !served.isEmpty() && Thread.interrupted();
        try {
            code.run();
        } finally {
            served.forEach(call -> call.connection.unshelter(call));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static LogicalThread strandOf(Endpoint endpoint) {
        return ((RemotePeer) endpoint.self()).node.strands.current();
    }

    /** Connects now, so that the peer's silence is noticed even if it is never called. This waits as a call would. */
    public static void watch(Peer peer) {
        ((RemotePeer) peer).watch();
    }

    /** The one of a peer's addresses that calls to it take, or an empty text before the first. */
    public static String routeTo(Peer peer) {
        return ((RemotePeer) peer).route();
    }

    /** A peer's number under the referee. */
    public static int numberOf(Peer peer) {
        return ((RemotePeer) peer).number();
    }
}
