package jp.internal.aggregation;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.gen.BodyMarker;
import jp.gen.Calls;
import jp.gen.Companion;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RuntimeOperation;
import jp.internal.objects.SkeletonLookup;
import jp.internal.values.CopyPolicy;
import jp.spi.CompiledNames;
import karmi.reference.Skeleton;
import karmi.reference.spi.GuardedTarget;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;

/**
 * Lets plans call this node's objects. A step names a companion's operation as its stub would, or a method as {@link
 * VirtualCalls} does.
 */
public final class ObjectRunHost implements AggregationHost, QuietMethodCheck.Dialect {
    private static final NodeLocal<ObjectRunHost> OF_NODE = new NodeLocal<>() {
        @Override
        protected ObjectRunHost create(Job job) {
            return new ObjectRunHost(job);
        }
    };

    /** Ends the parameters of a method's body. */
    private static final String OWN = BodyMarker.class.descriptorString() + ")";

    /** Enters a result without giving it an identity, which it needs only if a reference leaves the node. */
    private record Entrance(Handle object) implements GuardedTarget {
        @Override
        public Object enter() {
            if (ObjectGuard.admit(object) != null) {
                throw Handles.entryOf(object).moved();
            }
            return object;
        }

        @Override
        public @Nullable GuardedTarget forReading() {
            return ObjectGuard.CACHING ? Handles.entranceForReading(object) : null;
        }

        @Override
        public void leave() {
            ObjectGuard.leave(object);
        }
    }

    private final Job job;
    private final ObjectRunCaller forwarder;
    private final Copier copier = new Copier(CopyPolicy.INSTANCE);
    private final Map<String, Skeleton> compiled = new ConcurrentHashMap<>();

    private ObjectRunHost(Job job) {
        this.job = job;
        forwarder = new ObjectRunCaller(job);
    }

    public static ObjectRunHost of(Job job) {
        return OF_NODE.get(job);
    }

    @Override
    public Copier copier() {
        return copier;
    }

    @Override
    public Copier inertCopier() {
        return ObjectRunCaller.INERT;
    }

    @Override
    public AggregationCaller forwarder() {
        return forwarder;
    }

    /** The compiler has decided that for paths. */
    @Override
    public boolean isQuiet(Class<?> target, String operation) {
        if (!operation.startsWith(CompiledNames.VIRTUAL_PREFIX)) {
            return false;
        }
        String body =
                operation.substring(operation.indexOf(Calls.SEPARATOR) + 1).replace(")", OWN);
        int split = body.indexOf('(');
        return QuietMethodCheck.is(target, body.substring(0, split), body.substring(split), this);
    }

    @Override
    public boolean isOwnCall(String descriptor) {
        return descriptor.contains(OWN);
    }

    @Override
    public boolean isSettled(String name) {
        return name.startsWith(Companion.MEMBER_PREFIX + "init$")
                || name.startsWith(Companion.MEMBER_PREFIX + "replica$");
    }

    @Override
    public @Nullable Object targetOf(Object reference) {
        return reference instanceof Handle object && Handles.homeOf(object) == null ? new Entrance(object) : null;
    }

    @Override
    public @Nullable Skeleton skeletonOf(@Nullable Object target, String operation) {
        if (operation.startsWith(CompiledNames.VIRTUAL_PREFIX)) {
            return target instanceof Handle ? VirtualCalls.skeletonOf(target.getClass(), operation) : null;
        }
        Skeleton skeleton = compiled.get(operation);
        if (skeleton == null && operation.indexOf(Calls.SEPARATOR) >= 0) {
            // Finding it can load classes, so no lock is held.
            skeleton = SkeletonLookup.find(job, operation);
            if (skeleton instanceof RuntimeOperation.Served) {
                // Some of the runtime's own operations reply early, or stay on the stack.
                return null;
            }
            compiled.put(operation, skeleton);
        }
        return skeleton;
    }
}
