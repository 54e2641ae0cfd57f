package karmi.transport.udp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import karmi.transport.spi.MiddlewareThread;
import karmi.transport.udp.internal.protocol.ReliableStream;
import karmi.transport.udp.internal.protocol.SharedLinkBudget;
import org.jspecify.annotations.Nullable;

/**
 * The one thread of a JVM that retransmits, sends delayed acknowledgements and probes, and answers for links whose
 * threads are busy elsewhere. It lives as long as there are links.
 */
final class LinkTimer extends MiddlewareThread implements Consumer<SelectionKey> {
    static final long TICK_NANOS = 2_000_000;

    private static final long ORIGIN = System.nanoTime();
    private static final long MILLISECOND = 1_000_000;
    private static final long PAUSE_NANOS = 20_000_000;

    /** Guarded by the class. */
    private static @Nullable LinkTimer running;

    private final Selector selector;

    /** Others only append, under the class's lock, and this thread removes under it. */
    private volatile UdpLink[] links = new UdpLink[16];

    private volatile int count;

    /** When the next round is due. This thread writes it before it reads {@link #called}; callers do the reverse. */
    private volatile long roundTime;

    private volatile boolean called;

    /** The peers that have vanished. All links are told of them, but no sooner than at the time below. */
    private final Set<InetSocketAddress> vanished = ConcurrentHashMap.newKeySet();

    private long nextAlarm;

    private LinkTimer(Selector selector) {
        super("karmi-udp-timer", true);
        setContextClassLoader(null);
        this.selector = selector;
    }

    /** The clock of all links, in nanoseconds. */
    static long now() {
        return System.nanoTime() - ORIGIN;
    }

    static synchronized LinkTimer adopt(UdpLink link) throws IOException {
        LinkTimer timer = running;
        if (timer == null) {
            ExitFlush.prepare();
            Selector selector = Selector.open();
            try {
                timer = new LinkTimer(selector);
                timer.start();
            } catch (RuntimeException | Error e) {
                selector.close();
                throw e;
            }
            running = timer;
        }
        timer.append(link);
        return timer;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Writers hold the class's lock.
    private void append(UdpLink link) {
        if (count == links.length) {
            links = Arrays.copyOf(links, 2 * count);
        }
        links[count] = link;
        count++;
        comeSoon();
    }

    static synchronized List<UdpLink> allLinks() {
        return running == null
                ? List.of()
                : new ArrayList<>(Arrays.asList(running.links).subList(0, running.count));
    }

    /** Makes a round begin within a tick. */
    void comeSoon() {
        called = true;
        if (roundTime - now() > TICK_NANOS) {
            selector.wakeup();
        }
    }

    /**
     * A link has closed its socket, which the system sees only after the next selection.
     *
     * @param closedPort its peer, if that vanished without a word
     */
    void released(@Nullable InetSocketAddress closedPort) {
        if (closedPort != null) {
            vanished.add(closedPort);
        }
        called = true;
        selector.wakeup();
    }

    @Override
    public void run() {
        while (!retire()) {
            try {
                if (called || now() >= roundTime) {
                    round();
                }
                if (count > 0) {
                    long nanos = called ? Math.min(roundTime - now(), TICK_NANOS) : roundTime - now();
                    selector.select(this, Math.max(1, (nanos - 1) / MILLISECOND + 1));
                }
            } catch (IOException | OutOfMemoryError e) {
                // The program may yet free what is short.
                called = true;
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
        try {
            selector.close();
        } catch (IOException ignored) {
            // Its descriptors are gone either way.
        }
    }

    private boolean retire() {
        if (count > 0) {
            return false;
        }
        synchronized (LinkTimer.class) {
            if (count > 0) {
                return false;
            }
            running = null;
            return true;
        }
    }

    private void round() throws IOException {
        called = false;
        long now = now();
        Set<InetSocketAddress> closedPorts = Set.of();
        if (!vanished.isEmpty() && now >= nextAlarm) {
            closedPorts = Set.copyOf(vanished);
            vanished.removeAll(closedPorts);
            nextAlarm = now + SharedLinkBudget.PROBE_STEP_NANOS;
        }
        long soonest = ReliableStream.NEVER;
        for (int i = count - 1; i >= 0; i--) {
            UdpLink link = links[i];
            long next;
            try {
                if (!closedPorts.isEmpty()) {
                    link.suspect(closedPorts);
                }
                next = link.visit(selector, now);
            } catch (RuntimeException e) {
                next = fail(link, e);
            }
            if (next == UdpLink.RELEASED) {
                remove(i);
            } else {
                soonest = Math.min(soonest, next);
            }
        }
        roundTime = vanished.isEmpty() ? soonest : Math.min(soonest, nextAlarm);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Writers hold the class's lock.
    private void remove(int index) {
        synchronized (LinkTimer.class) {
            count--;
            links[index] = links[count];
            Arrays.fill(links, count, count + 1, null);
        }
    }

    /** A socket that this thread watches has a datagram or an error. */
    @Override
    public void accept(SelectionKey ready) {
        UdpLink link = (UdpLink) ready.attachment();
        long next;
        try {
            next = link.arrived(selector, now());
        } catch (IOException | RuntimeException e) {
            next = fail(link, e);
        }
        if (next < roundTime) {
            roundTime = next;
        }
    }

    /** One broken link must not stop the others. */
    private long fail(UdpLink link, Exception cause) {
        link.abandon();
        getUncaughtExceptionHandler().uncaughtException(this, cause);
        return UdpLink.RELEASED;
    }

    /** Ignored: an interrupt, such as one for the whole thread group, would end every selection at once. */
    @Override
    public void interrupt() {}
}
