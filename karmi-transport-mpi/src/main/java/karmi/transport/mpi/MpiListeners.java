package karmi.transport.mpi;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import karmi.transport.Link;
import karmi.transport.Listener;
import karmi.transport.spi.security.Entropy;

/** The listeners of this JVM, and the links that wait to be handed to them. It is thread-safe. */
final class MpiListeners {
    private record Arrival(int listener, Link link) {}

    private final Runnable afterClose;

    // Guarded by this, which is never held while another lock is taken.
    private final Map<Integer, Consumer<Link>> acceptors = new HashMap<>();
    private final Queue<Arrival> arrivals = new ArrayDeque<>();

    MpiListeners(Runnable afterClose) {
        this.afterClose = afterClose;
    }

    synchronized Listener add(int rank, Consumer<Link> acceptor) {
        // Random, so that an address from another job finds nobody.
        int drawn = (int) Entropy.nextLong();
        while (acceptors.putIfAbsent(drawn, acceptor) != null) {
            drawn++;
        }
        int number = drawn;
        return new Listener() {
            @Override
            public String address() {
                return MpiTechnology.PREFIX + rank + ":" + Integer.toHexString(number);
            }

            @Override
            public void close() {
                if (remove(number)) {
                    afterClose.run();
                }
            }
        };
    }

    private synchronized boolean remove(int number) {
        return acceptors.remove(number) != null;
    }

    synchronized boolean has(int number) {
        return acceptors.containsKey(number);
    }

    synchronized boolean isEmpty() {
        return acceptors.isEmpty();
    }

    synchronized void arrived(int listener, Link link) {
        arrivals.add(new Arrival(listener, link));
    }

    /** Only the progress thread calls acceptors, so that they run under no lock and on no caller's stack. */
    void handOver() {
        while (true) {
            Arrival arrival;
            Consumer<Link> acceptor;
            synchronized (this) {
                arrival = arrivals.poll();
                if (arrival == null) {
                    return;
                }
                acceptor = acceptors.get(arrival.listener());
            }
            boolean taken = false;
            try {
                if (acceptor != null) {
                    acceptor.accept(arrival.link());
                    taken = true;
                }
            } finally {
                if (!taken) {
                    arrival.link().close();
                }
            }
        }
    }
}
