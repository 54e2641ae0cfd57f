package jp.gen;

import jp.internal.aggregation.ObjectRunCaller;
import jp.internal.caching.CachedReads;
import jp.internal.cluster.Job;
import jp.internal.modules.MarkerLookup;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.lang.RemoteObject;
import jp.spi.CompiledNames;
import karmi.access.gen.AggregatedStubCalls;
import karmi.access.spi.StubCallers;
import karmi.reference.spi.aggregation.AggregatedLoop;
import karmi.reference.spi.aggregation.AggregatedRun;
import org.jspecify.annotations.Nullable;

/**
 * What the code that jpc has aggregated calls. This class adds remote classes to the methods that it inherits, and hides those
 * that throw, to give their exceptions the stack traces of a plain program.
 *
 * <p>Under a debugger no target counts as away, so each call is made at its own line, and each variable has its value.
 */
public final class AggregatedCalls extends AggregatedStubCalls {
    private AggregatedCalls() {}

    /** The text is a script's. Its calls are all on {@code java.rmi.Remote} interfaces, or none is. */
    public static Object site(Class<?> host, String text, boolean ofStubs) {
        return newSite(host, text, ofStubs ? StubCallers.FOR_AGGREGATION : ObjectRunCaller.INSTANCE);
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
        return !Job.DEBUGGED && AggregatedStubCalls.isStubAway(target);
    }

    public static boolean next(Object run, int term) throws Throwable {
        try {
            return ((AggregatedRun) run).next(term);
        } catch (Throwable thrown) {
            throw Calls.arrived(thrown);
        }
    }

    public static void require(@Nullable Object value, String message) throws Throwable {
        if (value == null) {
            throw Calls.arrived(new NullPointerException(message));
        }
    }

    public static boolean resume(Object loop) throws Throwable {
        try {
            return ((AggregatedLoop) loop).resume();
        } catch (Throwable thrown) {
            throw Calls.arrived(thrown);
        }
    }
}
