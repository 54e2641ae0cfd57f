package karmi.reference.internal;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import karmi.transport.internal.OutOfDescriptors;
import karmi.transport.internal.Sleeper;
import org.jspecify.annotations.Nullable;

/** Decides how long to keep trying for one link to a peer, and pauses between the tries. */
final class Attempts {
    /** So many failures that look final may still be chance: another reset, or a crowd at the door. */
    private static final int BY_CHANCE = 3;

    private static final long LONGEST_PAUSE_MILLIS = 200;

    private final RemotePeer peer;
    private final @Nullable Session session;
    private final long began;
    private final long echoes;
    private int failures;

    Attempts(RemotePeer peer, @Nullable Session session) {
        this.peer = peer;
        this.session = session;
        began = peer.node.housekeeper.now();
        echoes = session == null ? 0 : session.echoes();
    }

    /** Returns when it is time for the next try, or throws the reason to stop. */
    void failed(IOException failure) throws IOException {
        checkWanted();
        if (failure instanceof Refusal || failure instanceof OutOfDescriptors || !isWorthAnother(failure)) {
            throw failure;
        }
        pause();
    }

    /** Each is longer than the last. */
    void pause() throws IOException {
        long millis = Math.min(LONGEST_PAUSE_MILLIS, 2L << Math.min(failures++, Byte.SIZE));
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        try (Sleeper sleeper = new Sleeper()) {
            while (sleeper.sleepUntil(deadline)) {
                checkWanted();
            }
        }
    }

    void checkWanted() throws IOException {
        peer.checkWanted();
        Deadline.millisLeft(peer.node.strands.connectDeadline());
        if (session != null) {
            session.checkOpen();
        }
    }

    private boolean isWorthAnother(IOException failure) {
        Settings settings = peer.node.settings();
        boolean late = peer.node.housekeeper.now() - began > settings.timeoutNanos();
        Referee referee = settings.referee();
        if (referee == null) {
            boolean passing = failure instanceof SocketException || failure instanceof SocketTimeoutException;
            return !late && !(failure instanceof ConnectException) && (passing || failures < BY_CHANCE);
        }
        if (session != null) {
            // A peer that answers all the while is not dead, so no verdict will come. Descriptors may be short.
            return session.echoes() - echoes <= Housekeeper.BEATS;
        }
        if (late) {
            referee.suspect(peer.number(), Session.describe(failure));
        }
        return true;
    }
}
