package karmi.reference.internal.call;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import karmi.reference.internal.CallDeadline;
import karmi.reference.internal.session.ClientSession;
import karmi.reference.internal.session.ReconnectRefusal;
import karmi.reference.internal.session.ServerSession;
import karmi.reference.spi.ServedCall;
import karmi.transport.spi.waiting.PollingPolicy;
import karmi.transport.spi.waiting.SelectorWaiter;
import org.jspecify.annotations.Nullable;

/**
 * All the waiting of one logical thread. Whenever it waits for a frame, it also reads the connections that are bound to it and
 * runs their requests, which is how a call that comes back to a node finds its thread.
 */
final class WaitLoop {
    /** After so many requests in a row on one connection, the others are polled less often. */
    private static final int LONG_STREAK = 64;

    /** They then get one poll in so many. */
    private static final int RARELY = 16;

    private static final Duration LOOK = Duration.ofMillis(500);

    private final LogicalThread logical;
    private final PollingPolicy patience = new PollingPolicy();
    private final SelectorWaiter sleeper = new SelectorWaiter();

    /** Held while the sleeper is used, since the liveness monitor frees that of a thread which has stopped calling. */
    private final AtomicBoolean sleeperInUse = new AtomicBoolean();

    private volatile boolean sleptLately;
    private final Queue<ServerConnection> adopted = new ConcurrentLinkedQueue<>();
    private final List<ServerConnection> inbound = new ArrayList<>();
    private int cursor;

    /** The connection of the last request, how many in a row it has had, and how often it has been polled out of turn. */
    private @Nullable ServerConnection latest;

    private int streak;
    private int extraPolls;

    /** Whether the last request came through memory, as the next one then probably will. */
    private boolean servesMemory;

    /** An interrupt that was taken off the thread so that it can sleep, and is put back before anything else runs. */
    private boolean interrupted;

    WaitLoop(LogicalThread logical) {
        this.logical = logical;
    }

    /** Any thread may call this. */
    void adopt(ServerConnection connection) {
        adopted.add(connection);
        wake();
    }

    /** Any thread may call this. */
    void wake() {
        sleeper.wake();
    }

    /** Waits until the call's connection has a whole frame. */
    void untilFrame(AbstractCall<?> call) throws IOException {
        try {
            int polls = 0;
            while (!call.connection.inbox.poll()) {
                polls = step(call, polls);
                if (polls == 0 && logical.table.apart) {
                    // It has served a call, which may have taken any time.
                    CallDeadline.millisLeft(call.deadline);
                }
            }
        } finally {
            restoreInterrupt();
        }
    }

    /** Serves calls until the serving thread is told to stop. */
    void untilStopped(ServingThread thread) {
        int polls = 0;
        while (!thread.mustStop()) {
            try {
                polls = step(null, polls);
            } catch (IOException | OutOfMemoryError e) {
                // This thread cannot wait for requests, so their callers must not wait for replies.
                logical.table.endpoint.memoryShort = true;
                closeInbound();
            }
        }
        restoreInterrupt();
    }

    /** Serves the calls that follow one which has replied. See {@link ServedCall#replyAndStay}. */
    void untilReleased(ServerCall hold, BooleanSupplier released) {
        ServerSession holder = hold.connection.session;
        AbstractCall<?> below = hold.below;
        while (below != null && below.phase == AbstractCall.Phase.DONE) {
            below = below.below;
        }
        // The logical thread is inside this call, on another node.
        ClientCall waiting =
                below instanceof ClientCall client && below.phase == AbstractCall.Phase.RUNNING ? client : null;
        // Its reply means that the holder has gone, unless the holder is a hook that runs while that reply is written.
        CallConnection ending = waiting != null && hold.floor <= waiting.depth ? waiting.connection : null;
        try {
            for (int polls = 0; !released.getAsBoolean() && !logical.ended && !holder.isOver(); polls++) {
                if (serveOne(hold, 1)) {
                    polls = -1;
                } else if (!patience.pollAgain(polls, servesMemory)) {
                    if (ending != null && ending.inbox.poll()) {
                        return;
                    }
                    takeInterrupt(waiting);
                    sleep(hold, ending);
                    polls = serveOne(hold, Integer.MAX_VALUE) ? -1 : polls;
                }
            }
        } catch (IOException e) {
            // Whoever holds must not go on as if nothing had happened. A dead holder's orphans may.
            if (!logical.table.endpoint.acceptor.isExpelled(holder.clientId)) {
                closeInbound();
            }
        } finally {
            restoreInterrupt();
        }
    }

    /** Serves a request, pauses or sleeps. Returns how many polls in a row have now come to nothing. */
    private int step(@Nullable AbstractCall<?> call, int polls) throws IOException {
        if (serveOne(call, 1)) {
            return 0;
        }
        if (patience.pollAgain(polls, call == null ? servesMemory : call.connection.link.pollsMemory())) {
            return polls + 1;
        }
        takeInterrupt(call instanceof ClientCall client && call.phase == AbstractCall.Phase.WAITING ? client : null);
        sleep(call, call == null ? null : call.connection);
        return serveOne(call, Integer.MAX_VALUE) ? 0 : polls + 1;
    }

    /** Clears the flag, and passes it to where the logical thread is, if that is another node. */
    private void takeInterrupt(@Nullable ClientCall waiting) {
        if (Thread.interrupted()) {
            if (waiting != null && !logical.table.apart) {
                waiting.forwardInterrupt();
            } else {
                interrupted = true;
            }
        }
    }

    /** Polls up to so many connections, in turn, and runs the first request that is due. */
    private boolean serveOne(@Nullable AbstractCall<?> call, int most) {
        takeAdopted();
        ServerConnection preferred = most == 1 && streak == LONG_STREAK ? latest : null;
        if (preferred != null && ++extraPolls % RARELY != 0 && preferred.hold(logical)) {
            boolean due = pollRequest(preferred, call);
            if (due) {
                serve(preferred, call);
            }
            return due;
        }
        for (int left = Math.min(most, inbound.size()); left > 0; left--) {
            if (cursor >= inbound.size()) {
                cursor = 0;
            }
            ServerConnection connection = inbound.get(cursor);
            if (!connection.hold(logical)) {
                inbound.remove(cursor);
            } else if (pollRequest(connection, call)) {
                serve(connection, call);
                return true;
            } else {
                cursor++;
            }
        }
        return false;
    }

    /** Lets go of the connection unless it has a request that is due. */
    private boolean pollRequest(ServerConnection connection, @Nullable AbstractCall<?> call) {
        boolean due = false;
        try {
            due = connection.isBetweenMessages()
                    && connection.inbox.poll()
                    && connection.isRequestFor(logical, call == null ? 0 : call.depth);
        } catch (IOException e) {
            connection.close(ReconnectRefusal.Kind.CLOSED, ClientSession.describe(e), null);
        } catch (OutOfMemoryError e) {
            connection.refuse("it has no memory left for requests");
        } finally {
            if (!due) {
                connection.letGo();
            }
        }
        return due;
    }

    private void serve(ServerConnection connection, @Nullable AbstractCall<?> call) {
        restoreInterrupt();
        if (connection != latest) {
            latest = connection;
            streak = 0;
            servesMemory = connection.link.pollsMemory();
        } else if (streak < LONG_STREAK) {
            streak++;
        }
        if (call == null || call.phase != AbstractCall.Phase.WAITING) {
            logical.serve(connection);
            return;
        }
        Future<?> interrupter =
                call.deadline != null && logical.table.apart ? connection.interruptNextCallAt(call.deadline) : null;
        call.phase = AbstractCall.Phase.RUNNING;
        try {
            logical.serve(connection);
        } finally {
            call.phase = AbstractCall.Phase.WAITING;
            if (interrupter != null) {
                interrupter.cancel(false);
            }
        }
    }

    private void takeAdopted() {
        for (ServerConnection connection = adopted.poll(); connection != null; connection = adopted.poll()) {
            if (!inbound.contains(connection)) {
                inbound.add(connection);
            }
            cursor = inbound.indexOf(connection);
            streak = 0;
        }
    }

    private void sleep(@Nullable AbstractCall<?> call, @Nullable CallConnection awaited) throws IOException {
        lockSleeper();
        try {
            if (awaited != null) {
                awaited.link.watchRead(sleeper);
            }
            for (int i = inbound.size() - 1; i >= 0; i--) {
                ServerConnection connection = inbound.get(i);
                if (!connection.hold(logical)) {
                    inbound.remove(i);
                } else {
                    watch(connection, call);
                }
            }
            sleeper.sleep(CallDeadline.millisLeft(call == null ? null : call.deadline));
        } finally {
            sleeperInUse.set(false);
        }
    }

    private void watch(ServerConnection connection, @Nullable AbstractCall<?> call) {
        try {
            if (!connection.isBetweenMessages()) {
                return;
            }
            if (!connection.inbox.hasFrame()) {
                connection.link.watchRead(sleeper);
            } else if (connection.isRequestFor(logical, call == null ? 0 : call.depth)) {
                sleeper.wake();
            }
        } catch (IOException e) {
            connection.close();
        } finally {
            connection.letGo();
        }
    }

    /** Waits until the link has taken the frame. No call can come meanwhile: its receiver makes none before it is in. */
    void untilSent(CallConnection connection, @Nullable CallDeadline deadline) throws IOException {
        try {
            for (int polls = 0; !connection.outbox.push(); polls++) {
                if (!patience.pollAgain(polls, connection.link.pollsMemory())) {
                    interrupted |= Thread.interrupted();
                    lockSleeper();
                    try {
                        connection.link.watchWrite(sleeper);
                        sleeper.sleep(CallDeadline.cap(deadline, LOOK).toMillis());
                    } finally {
                        sleeperInUse.set(false);
                    }
                    // A peer that has closed its socket with a full window may never make this one writable.
                    connection.inbox.poll();
                }
            }
        } finally {
            restoreInterrupt();
        }
    }

    private void restoreInterrupt() {
        if (interrupted) {
            interrupted = false;
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The liveness monitor holds it only to close a selector.
    private void lockSleeper() {
        while (!sleeperInUse.compareAndSet(false, true)) {
            Thread.yield();
        }
        sleptLately = true;
    }

    /** Frees the sleeper's descriptors if it was not used since the last time. Any thread may call this. */
    void trim() {
        if (sleptLately) {
            sleptLately = false;
        } else {
            freeSleeper();
        }
    }

    /** Frees the sleeper's descriptors, or returns false if the thread is asleep. Any thread may call this. */
    boolean freeSleeper() {
        if (!sleeperInUse.compareAndSet(false, true)) {
            return false;
        }
        sleeper.close();
        sleeperInUse.set(false);
        return true;
    }

    void closeInbound() {
        takeAdopted();
        for (ServerConnection connection : inbound) {
            if (connection.owner == logical) {
                connection.close();
            }
        }
        inbound.clear();
    }

    /** Stops reading the connections that are bound to the logical thread, and gives them. */
    List<ServerConnection> takeInbound() {
        takeAdopted();
        List<ServerConnection> own = new ArrayList<>(inbound);
        own.removeIf(connection -> connection.owner != logical || connection.closed);
        inbound.clear();
        return own;
    }

    /** The connections stay open, for their clients to bind to other threads. */
    void close() {
        adopted.clear();
        inbound.clear();
        latest = null;
        lockSleeper();
        sleeper.close();
        sleeperInUse.set(false);
    }
}
