package jp.spi.control;

import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The sockets at a {@link ControlAcceptor} that have yet to prove themselves. Each keeps its place until its thread leaves, even
 * once it is closed, so the places bound the threads.
 */
final class UnprovenSockets {
    /**
     * A socket is safe from newcomers for this part of its time. Otherwise the clients of a job with more nodes than
     * places could push each other out for ever.
     */
    private static final int SAFE_PART = 30;

    private static final long RETRY_MILLIS = 50;

    private final long places;
    private final long limitMillis;

    /** When each came, by {@link System#nanoTime}; oldest first. */
    private final Map<Socket, Long> arrivals = new LinkedHashMap<>();

    private boolean closed;

    UnprovenSockets(long places, long limitMillis) {
        this.places = places;
        this.limitMillis = limitMillis;
    }

    /** Waits for a place, which the oldest must give up. If {@link #close} comes first, closes the socket and returns false. */
    synchronized boolean enter(Socket socket) {
        while (!closed && arrivals.size() >= places) {
            relieve();
        }
        if (closed) {
            ControlLink.closeQuietly(socket);
            return false;
        }
        arrivals.put(socket, System.nanoTime());
        return true;
    }

    synchronized void leave(Socket socket) {
        arrivals.remove(socket);
        notifyAll();
    }

    /** Closes the oldest socket unless it is still safe, and waits a moment for any to leave. */
    @SuppressWarnings("WaitNotInLoop") // The callers' loops check what they lack.
    synchronized void relieve() {
        if (closed) {
            return;
        }
        if (!arrivals.isEmpty()) {
            Map.Entry<Socket, Long> oldest = arrivals.entrySet().iterator().next();
            if (millisSince(oldest.getValue()) >= limitMillis / SAFE_PART) {
                ControlLink.closeQuietly(oldest.getKey());
            }
        }
        try {
            wait(RETRY_MILLIS);
        } catch (InterruptedException e) {
            // Only closing the acceptor ends its threads.
        }
    }

    /** Closes the sockets whose time is up. Returns the milliseconds until the next one's is, or 0 if none waits. */
    synchronized int expelLate() {
        for (Map.Entry<Socket, Long> arrival : arrivals.entrySet()) {
            long left = limitMillis - millisSince(arrival.getValue());
            if (left > 0) {
                return (int) Math.min(left, Integer.MAX_VALUE);
            }
            ControlLink.closeQuietly(arrival.getKey());
        }
        return 0;
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }

    synchronized void close() {
        closed = true;
        for (Socket socket : arrivals.keySet()) {
            ControlLink.closeQuietly(socket);
        }
        notifyAll();
    }
}
