package karmi.transport.udp;

import java.util.concurrent.atomic.AtomicLong;
import karmi.transport.spi.MiddlewareThread;

/**
 * Holds up the JVM's exit until what was written has arrived, since no kernel retransmits for a process that has ended.
 * It closes nothing, because other shutdown hooks may still make calls. A link that they close waits by itself.
 */
final class ExitFlush extends MiddlewareThread {
    /** How much longer the exit may be held up in all, by peers that are frozen or cut off. */
    private static final AtomicLong PATIENCE_NANOS = new AtomicLong(5_000_000_000L);

    private static boolean prepared;
    private static volatile boolean exiting;

    private ExitFlush() {
        super("karmi-udp-exit", true);
        setContextClassLoader(null);
    }

    static synchronized void prepare() {
        if (!prepared) {
            try {
                Runtime.getRuntime().addShutdownHook(new ExitFlush());
            } catch (IllegalStateException e) {
                exiting = true;
            }
            prepared = true;
        }
    }

    static void afterClosing(UdpLink link) {
        if (exiting) {
            await(link);
        }
    }

    private static void await(UdpLink link) {
        long start = LinkTimer.now();
        link.awaitDelivery(start + PATIENCE_NANOS.get());
        PATIENCE_NANOS.addAndGet(start - LinkTimer.now());
    }

    private static void begin() {
        exiting = true;
    }

    @Override
    public void run() {
        begin();
        for (UdpLink link : LinkTimer.allLinks()) {
            await(link);
        }
    }
}
