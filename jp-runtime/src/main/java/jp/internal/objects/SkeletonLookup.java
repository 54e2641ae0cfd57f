package jp.internal.objects;

import java.util.Objects;
import jp.gen.Calls;
import jp.internal.cluster.Job;
import jp.lang.RemoteError;
import karmi.reference.Skeleton;

/** Finds the skeleton of a single operation: one that {@code jpc} has compiled, or a {@link RuntimeOperation}. */
public final class SkeletonLookup {
    private SkeletonLookup() {}

    /** The operation of the runtime that has this name. Its class is initialized if need be. */
    public static RuntimeOperation runtimeOperation(String name) throws ClassNotFoundException {
        Class.forName(name.substring(0, name.indexOf(Calls.SEPARATOR)), true, ClassLoader.getSystemClassLoader());
        return Objects.requireNonNull(RuntimeOperation.named(name), name);
    }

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
