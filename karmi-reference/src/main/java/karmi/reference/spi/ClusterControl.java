package karmi.reference.spi;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/**
 * What the owner of a {@link ClusterMembership} can do to its endpoint. {@link Endpoint#cluster} gives it. An orphan is a
 * method that still runs although the member that called it has died.
 */
public interface ClusterControl {
    /** The peer for another member, whose addresses are asked for only when it is first called. The supplier may wait. */
    Peer newMember(String name, Supplier<List<String>> addresses);

    /**
     * Cuts a member off for good. Calls to it fail with the reason, the methods that run for it are interrupted, and each
     * {@link ServedCall#replyAndStay} for it returns. A second time, this does nothing more.
     */
    void expel(Peer member, String reason);

    /** Has the hooks run for all later messages of this endpoint. */
    void hookMessages(MessageHooks hooks);

    /** The member where the calling logical thread began. */
    int originOfThread();

    /** The member whose call this thread is running, or -1. */
    int caller();

    /** The calls that this thread is serving here, in the form that {@link CallChains} compares. */
    long[] callChain();

    /**
     * If this thread serves a logical thread of another member, has it call {@link ClusterMembership#releaseForDead} once it
     * is between calls. That cannot be done now, because the method that is running may rely on what it holds.
     */
    void reviewWhenIdle();

    /**
     * Runs code whose calls may have to wait their turn behind orphans of this logical thread. What those orphans call here
     * meanwhile shares no connection, since it would queue behind such a call.
     */
    void runAmongOrphans(Runnable calls);

    /**
     * Runs code, and keeps until its end the interrupts that come with the calls which this thread is serving. That covers
     * all of them, since an orphan passes its own on like any other.
     */
    void runDeferringInterrupts(Runnable code);

    /**
     * Comes before this thread asks for a lock on another member. Until {@link #shareConnections}, no other thread takes its
     * connections: those who wait for the lock could otherwise leave it none to unlock with, if descriptors are short.
     */
    void keepConnections();

    /** A lock may be released on another member than it was taken on, so this need not follow {@link #keepConnections}. */
    void shareConnections();

    /**
     * Opens a direct link to another member: one that carries no calls, and that no thread of the endpoint reads. It has the
     * handshake and the encryption of a connection, and is replaced as one is when it breaks. This does not wait for {@link
     * #takeDirectLink}. Closing either end may drop what the other has not yet read.
     *
     * @param tag at most 64 ASCII characters, which no other direct link to that member has
     */
    Link openDirectLink(Peer member, String tag) throws IOException;

    /** Gives this end of the direct link with that tag. If it has not been opened, this gives null, and wakes the waiter later. */
    @Nullable
    Link takeDirectLink(String tag, Waiter waiter);

    /** Writes values for a member as the arguments of a call are written, with their references counted. */
    Encoder newEncoder(Peer member);

    Decoder newDecoder(Peer member);
}
