package jp.internal.objects;

import jp.gen.Calls;
import jp.internal.cluster.Job;
import jp.lang.RemoteError;
import karmi.reference.Skeleton;

/** Finds the skeleton of a single operation: one that {@code jpc} has compiled, or a {@link RuntimeOperation}. */
public final class SkeletonLookup {
    private SkeletonLookup() {}

    /** This can load classes. It throws {@link RemoteError} if this node has no such operation. */
    public static Skeleton find(Job job, String operationName) {
        int split = operationName.indexOf(Calls.SEPARATOR);
        String className = operationName.substring(0, split);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            if (className.startsWith("jp.internal.") || Companions.isBuiltIn(className)) {
                Class.forName(className, true, loader);
                RuntimeOperation operation = RuntimeOperation.named(operationName);
                if (operation != null) {
                    return operation.new Served(job);
                }
            }
            return Companions.of(Class.forName(className, false, loader)).skeleton(operationName.substring(split + 1));
        } catch (ClassNotFoundException e) {
            throw new RemoteError("Node " + job.node() + " has no class " + className, e);
        }
    }
}
