package karmi.access.gen;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import karmi.access.spi.StubCallers;
import karmi.reference.RemoteReference;
import karmi.reference.spi.aggregation.AggregatedLoop;
import karmi.reference.spi.aggregation.AggregatedRun;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationScript;
import karmi.reference.spi.aggregation.ValueSlots;
import org.jspecify.annotations.Nullable;

/**
 * What the second version of aggregated code calls: the one that runs when a target is in another JVM. The state of one
 * execution, of a run or of a loop, is opaque to that code.
 */
public class AggregatedStubCalls {
    /** One run or loop of the program. */
    private static final class Site {
        final Class<?> host;
        final String text;
        final AggregationCaller caller;
        volatile @Nullable AggregationScript script;

        Site(Class<?> host, String text, AggregationCaller caller) {
            this.host = host;
            this.text = text;
            this.caller = caller;
        }

        /** Most sites never need it. */
        AggregationScript script() {
            AggregationScript known = script;
            if (known == null) {
                known = AggregationScript.parse(host, text);
                script = known;
            }
            return known;
        }
    }

    /** By their scripts. A field for each would show in reflection, and could change a class's serial version. */
    private static final class SiteTables extends ClassValue<Map<String, Object>> {
        static final SiteTables OF_CLASS = new SiteTables();

        @Override
        protected Map<String, Object> computeValue(Class<?> host) {
            return new ConcurrentHashMap<>();
        }
    }

    protected AggregatedStubCalls() {}

    protected static Object newSite(Class<?> host, String text, AggregationCaller caller) {
        return new Site(host, text, caller);
    }

    /** The run or loop that has this script, in the class that has made the lookup. */
    public static Object siteOf(MethodHandles.Lookup host, String text) {
        Map<String, Object> sites = SiteTables.OF_CLASS.get(host.lookupClass());
        Object site = sites.get(text);
        if (site == null) {
            if (!host.hasFullPrivilegeAccess()) {
                throw new IllegalArgumentException("A script reads private members, which " + host + " may not");
            }
            site = newSite(host.lookupClass(), text, StubCallers.FOR_AGGREGATION);
            sites.put(text, site);
        }
        return site;
    }

    /** False for all but a stub of KaRMI's whose object is in another JVM. */
    public static boolean isStubAway(@Nullable Object target) {
        RemoteReference home = target == null ? null : StubCallers.FOR_AGGREGATION.homeOf(target);
        return home != null && !home.peer().isSelf();
    }

    public static Object begin(Object site) {
        return ((Site) site).script().beginRun(((Site) site).caller);
    }

    /** Whether the value that the code asks for can be taken. If not, the code computes and gives it. */
    public static boolean next(Object run, int term) throws Throwable {
        return ((AggregatedRun) run).next(term);
    }

    /** Throws what the JVM would, which cannot tell where a value that was taken came from. */
    public static void require(@Nullable Object value, String message) throws Throwable {
        if (value == null) {
            NullPointerException thrown = new NullPointerException(message);
            thrown.setStackTrace(Stream.of(thrown.getStackTrace()).skip(1).toArray(StackTraceElement[]::new));
            throw thrown;
        }
    }

    public static Object beginLoop(Object site, boolean readsSharedMemory, boolean readsArrays) {
        return ((Site) site).script().beginLoop(((Site) site).caller, readsSharedMemory, readsArrays);
    }

    /** Follows the giving of a call's operands and the loop's variables. If it gives false, the code makes the call. */
    public static boolean add(Object loop, int call) {
        return ((AggregatedLoop) loop).add(call);
    }

    public static void poll(Object loop) {
        ((AggregatedLoop) loop).poll();
    }

    public static void passGate(Object loop, int gate) {
        ((AggregatedLoop) loop).passGate(gate);
    }

    public static void flush(Object loop) {
        ((AggregatedLoop) loop).flush();
    }

    /** Gives the call that the loop must go back to, or throws. */
    public static int recover(Throwable thrown, Object loop) throws Throwable {
        return ((AggregatedLoop) loop).recover(thrown);
    }

    /** Follows the taking of what was given for that call, and answers as {@link #add} does. */
    public static boolean resume(Object loop) throws Throwable {
        return ((AggregatedLoop) loop).resume();
    }

    public static void giveObject(@Nullable Object value, Object state) {
        ((ValueSlots) state).give(value);
    }

    public static @Nullable Object takeObject(Object state) {
        return ((ValueSlots) state).take();
    }

    public static void giveInt(int value, Object state) {
        ((ValueSlots) state).giveBits(value);
    }

    public static int takeInt(Object state) {
        return (int) ((ValueSlots) state).takeBits();
    }

    public static void giveLong(long value, Object state) {
        ((ValueSlots) state).giveBits(value);
    }

    public static long takeLong(Object state) {
        return ((ValueSlots) state).takeBits();
    }

    public static void giveFloat(float value, Object state) {
        ((ValueSlots) state).giveBits(Float.floatToRawIntBits(value));
    }

    public static float takeFloat(Object state) {
        return Float.intBitsToFloat((int) ((ValueSlots) state).takeBits());
    }

    public static void giveDouble(double value, Object state) {
        ((ValueSlots) state).giveBits(Double.doubleToRawLongBits(value));
    }

    public static double takeDouble(Object state) {
        return Double.longBitsToDouble(((ValueSlots) state).takeBits());
    }
}
