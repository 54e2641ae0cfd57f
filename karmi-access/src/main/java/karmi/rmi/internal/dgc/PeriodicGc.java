package karmi.rmi.internal.dgc;

import java.util.concurrent.TimeUnit;
import karmi.rmi.internal.config.RmiOptions;

/** Asks for a collection now and then, as the JDK's RMI does. An idle JVM would otherwise never let go of anything. */
public final class PeriodicGc {
    public static final PeriodicGc SERVER = new PeriodicGc("sun.rmi.dgc.server.gcInterval");
    static final PeriodicGc CLIENT = new PeriodicGc("sun.rmi.dgc.client.gcInterval");

    private final long millis;
    private long last = System.nanoTime();

    private PeriodicGc(String property) {
        millis = RmiOptions.jdkMillis(property, TimeUnit.HOURS.toMillis(1));
    }

    public long millis() {
        return millis;
    }

    public synchronized void collectIfDue() {
        if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - last) >= millis) {
            System.gc();
            last = System.nanoTime();
        }
    }
}
