package karmi.reference.internal.session;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.EndpointSettings;
import karmi.reference.spi.ClusterMembership;
import karmi.transport.spi.host.OutOfDescriptorsException;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/** Decides how long to keep trying for one link to a peer, and pauses between the tries. */
final class ConnectRetries {
    /** So many failures that look final may still be chance: another reset, or a full queue at the listener. */
    private static final int BY_CHANCE = 3;

    private static final long LONGEST_PAUSE_MILLIS = 200;

    private final PeerConnector peer;
    private final @Nullable ClientSession session;
    private final long began;
    private final long echoes;
    private int failures;

    ConnectRetries(PeerConnector peer, @Nullable ClientSession session) {
        this.peer = peer;
        this.session = session;
        began = peer.host.now();
        echoes = session == null ? 0 : session.echoes();
    }

    /** Returns when it is time for the next try, or throws the reason to stop. */
    void failed(IOException failure) throws IOException {
        checkWanted();
        if (failure instanceof ReconnectRefusal
                || failure instanceof OutOfDescriptorsException
                || !isWorthAnother(failure)) {
            throw failure;
        }
        pause();
    }

    /** Each is longer than the last. */
    void pause() throws IOException {
        long millis = Math.min(LONGEST_PAUSE_MILLIS, 2L << Math.min(failures++, Byte.SIZE));
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        try (SelectorWaiter sleeper = new SelectorWaiter()) {
            while (sleeper.sleepUntil(deadline)) {
                checkWanted();
            }
        }
    }

    void checkWanted() throws IOException {
        peer.checkWanted();
        CallDeadline.millisLeft(peer.host.connectDeadline());
        if (session != null) {
            session.checkOpen();
        }
    }

    private boolean isWorthAnother(IOException failure) {
        EndpointSettings settings = peer.host.settings();
        boolean late = peer.host.now() - began > settings.timeoutNanos();
        ClusterMembership membership = settings.membership();
        if (membership == null) {
            boolean passing = failure instanceof SocketException || failure instanceof SocketTimeoutException;
            return !late && !(failure instanceof ConnectException) && (passing || failures < BY_CHANCE);
        }
        if (session != null) {
            // A peer that answers all the while is not dead, so it will not be expelled. Descriptors may be short.
            return session.echoes() - echoes <= ClientSession.HEARTBEATS;
        }
        if (late) {
            membership.suspect(peer.number(), ClientSession.describe(failure));
        }
        return true;
    }
}
