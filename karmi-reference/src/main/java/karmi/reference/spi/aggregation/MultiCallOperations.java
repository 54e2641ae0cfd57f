package karmi.reference.spi.aggregation;

import karmi.reference.Skeleton;
import karmi.reference.internal.aggregation.ChunkSkeleton;
import karmi.reference.internal.aggregation.RunSkeleton;
import karmi.reference.internal.plan.PlanSkeleton;
import karmi.reference.spi.plan.CallPlan;

/** The operations whose requests hold several calls: plans, runs and chunks. A dispatcher answers them from here. */
public final class MultiCallOperations {
    private MultiCallOperations() {}

    public static boolean contains(String operationName) {
        return operationName.equals(CallPlan.NAME)
                || operationName.equals(RunSkeleton.NAME)
                || operationName.equals(ChunkSkeleton.NAME);
    }

    /** For a name that this class {@link #contains}. */
    public static Skeleton skeletonOf(String operationName, AggregationHost host) {
        if (operationName.equals(CallPlan.NAME)) {
            return new PlanSkeleton(host);
        }
        if (operationName.equals(RunSkeleton.NAME)) {
            return new RunSkeleton(host);
        }
        return new ChunkSkeleton(host);
    }
}
