package karmi.reference.spi.aggregation;

import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.reference.spi.plan.PlanHost;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/** What a server's upper layer tells the runs and chunks that come there. It is shared between threads. */
public interface AggregationHost extends PlanHost {
    /** From {@link InertGraphs#copierFor}. */
    Copier inertCopier();

    /** Whether this operation is {@link QuietMethodCheck} on an object of this class. */
    boolean isQuiet(Class<?> target, String operation);

    /** What calls other servers on a caller's behalf, if anything may. */
    default @Nullable AggregationCaller forwarder() {
        return null;
    }

    /** Whether this server would notice if a result that the caller never uses were not sent. */
    default boolean mustSend(Object result) {
        return false;
    }
}
