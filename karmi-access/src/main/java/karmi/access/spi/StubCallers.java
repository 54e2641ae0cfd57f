package karmi.access.spi;

import karmi.access.internal.stub.StubCaller;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.plan.PlanCaller;
import org.jspecify.annotations.Nullable;

/** Sends several calls on stubs in one message, for explicit batches and for the code that {@code jpc} aggregates. */
public final class StubCallers {
    /** For aggregated runs and loops, whose targets may belong to several endpoints. */
    public static final AggregationCaller FOR_AGGREGATION = StubCaller.OF_ANY;

    private StubCallers() {}

    /** The caller for a batch that starts at this object. Null unless it is a stub, of KaRMI or of the JDK. */
    public static @Nullable PlanCaller forBatch(Object target) {
        return StubCaller.of(target);
    }
}
