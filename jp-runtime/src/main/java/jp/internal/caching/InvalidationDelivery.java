package jp.internal.caching;

import jp.internal.cluster.Job;
import jp.internal.objects.Handle;
import jp.internal.objects.RuntimeOperation;
import karmi.reference.spi.cache.CallInvalidator;
import karmi.reference.spi.cache.Invalidator;

/** Carries invalidations between the job's nodes. A reader's number is its node's. */
final class InvalidationDelivery {
    private static final RuntimeOperation INVALIDATE =
            RuntimeOperation.ofStatic(InvalidationDelivery.class, "invalidate", args -> {
                for (long id : (long[]) args.get(0)) {
                    apply(args.job(), id);
                }
                return null;
            });

    private InvalidationDelivery() {}

    /** Called once on each node, before it first asks for a copy or grants one. */
    static Invalidator invalidator(Job job) {
        CallInvalidator byCalls = new CallInvalidator((reader, ids) -> INVALIDATE.callNode(job, reader, (Object) ids));
        return MulticastMembership.of(job).join(byCalls, id -> apply(job, id));
    }

    /** A node without a stand-in has no copy, and is asking for none. This runs none of the program's code. */
    private static void apply(Job job, long id) {
        Handle object = ObjectCaching.of(job).find(id);
        ObjectCacheState cacheState = object == null ? null : ObjectCacheState.orNull(object);
        if (cacheState != null) {
            cacheState.replica.invalidate();
        }
    }
}
