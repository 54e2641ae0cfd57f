package jp.gen;

import jp.internal.aggregation.ObjectRunCaller;
import jp.internal.caching.CachedReads;
import jp.internal.cluster.Job;
import jp.internal.modules.MarkerLookup;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.lang.RemoteObject;
import jp.spi.CompiledNames;
import karmi.access.spi.StubCallers;
import karmi.reference.RemoteReference;
import karmi.reference.spi.aggregation.AggregatedLoop;
import karmi.reference.spi.aggregation.AggregatedRun;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationScript;
import karmi.reference.spi.aggregation.ValueSlots;
import org.jspecify.annotations.Nullable;

/**
 * What the second version of aggregated code calls: the one that runs when a target is on another node. The state of one
 * execution, of a run or of a loop, is opaque to that code.
 *
 * <p>Under a debugger no target counts as away, so each call is made at its own line, and each variable has its value.
 */
public final class AggregatedCalls {
    /** One run or loop of the program. */
    private static final class Site {
        final Class<?> host;
        final String text;
        final boolean ofStubs;
        volatile @Nullable AggregationScript script;

        Site(Class<?> host, String text, boolean ofStubs) {
            this.host = host;
            this.text = text;
            this.ofStubs = ofStubs;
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

        AggregationCaller caller() {
            return ofStubs ? StubCallers.FOR_AGGREGATION : ObjectRunCaller.INSTANCE;
        }
    }

    private AggregatedCalls() {}

    /** The text is a script's. Its calls are all on {@code java.rmi.Remote} interfaces, or none is. */
    public static Object site(Class<?> host, String text, boolean ofStubs) {
        return new Site(host, text, ofStubs);
    }

    public static boolean isAway(@Nullable RemoteObject target) {
        return !Job.DEBUGGED && target != null && Handles.homeOf(target) != null;
    }

    /** As {@link #isAway}, for a run, whose calls may be reads that a cached copy serves. */
    public static boolean isFar(@Nullable RemoteObject target) {
        return target != null && isAway(target) && !(ObjectGuard.CACHING && CachedReads.prefersCopy(target));
    }

    /** Whether the program has a {@code @Shared} mark. */
    public static boolean jobShares() {
        return Marked.SHARING;
    }

    /** A constant for the JIT, which only code that asks looks up. */
    private static final class Marked {
        static final boolean SHARING = MarkerLookup.exists(CompiledNames.SHARING_MARKER);
    }

    public static boolean areStaticsAway() {
        return !Job.DEBUGGED && Job.current().node() != 0;
    }

    public static boolean isStubAway(@Nullable Object target) {
        RemoteReference home = Job.DEBUGGED || target == null ? null : StubCallers.FOR_AGGREGATION.homeOf(target);
        return home != null && !home.peer().isSelf();
    }

    public static Object begin(Object site) {
        return ((Site) site).script().beginRun(((Site) site).caller());
    }

    /** Whether the next value that the code asks for can be taken. If not, the code computes and gives it. */
    public static boolean next(Object run, int term) throws Throwable {
        try {
            return ((AggregatedRun) run).next(term);
        } catch (Throwable thrown) {
            throw Calls.arrived(thrown);
        }
    }

    /** Throws what the JVM would, which cannot tell where a value that was taken came from. */
    public static void require(@Nullable Object value, String message) throws Throwable {
        if (value == null) {
            throw Calls.arrived(new NullPointerException(message));
        }
    }

    public static Object beginLoop(Object site, boolean readsSharedMemory, boolean readsArrays) {
        return ((Site) site).script().beginLoop(((Site) site).caller(), readsSharedMemory, readsArrays);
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
        try {
            return ((AggregatedLoop) loop).resume();
        } catch (Throwable thrown) {
            throw Calls.arrived(thrown);
        }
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
