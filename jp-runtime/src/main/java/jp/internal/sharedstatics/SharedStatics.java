package jp.internal.sharedstatics;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArrays;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose values a class's shared variables start with: those of the node whose initializer ends first. No initializer waits
 * for another node's, so classes that use each other cannot deadlock across nodes.
 */
public final class SharedStatics {
    /** On node 0: for each class the shared array of its variables, or the number of the node on which its initializer threw. */
    private static final NodeLocal<Map<Object, Object>> FIRST_OUTCOMES = new NodeLocal<>() {
        @Override
        protected Map<Object, Object> create(Job job) {
            return new ConcurrentHashMap<>();
        }
    };

    /** The variables live on node 0, since the job can outlive any other node. */
    private static final RuntimeOperation ALLOCATE = RuntimeOperation.ofStatic(
            SharedStatics.class,
            "allocate",
            args -> SharedArrays.newResident(args.job(), (Integer) args.get(0), (String) args.get(1)));

    private static final RuntimeOperation PROPOSE = RuntimeOperation.ofStatic(
            SharedStatics.class,
            "propose",
            args -> FIRST_OUTCOMES.get(args.job()).merge(args.get(0), args.get(1), (first, later) -> first));

    private SharedStatics() {}

    /**
     * Gives the variables the job's values, and keeps them equal to those of the other nodes. A node does this once for a class.
     *
     * @param names those of the variables, with commas between them
     * @return the values, since only the class's initializer can set a final variable
     */
    public static @Nullable Object[] join(Job job, Class<?> type, String names) {
        StaticsMirror variables = new StaticsMirror(type, names.split(",", -1));
        return SharedArrays.inInitializer(job, () -> join(job, type, variables));
    }

    private static @Nullable Object[] join(Job job, Class<?> type, StaticsMirror variables) {
        @Nullable Object[] values = variables.values();
        String site = "the static variables of " + type.getSimpleName();
        @Nullable Object[] own = ALLOCATE.askNode(job, 0, Object[].class, values.length, site);
        for (int i = 0; i < values.length; i++) {
            own[i] = values[i];
            ArrayChecks.stored(own, i, values[i]);
        }
        if (!(PROPOSE.callNode(job, 0, type, own) instanceof Object[] first)) {
            throw unusable(type);
        }
        SharedArrays.mirror(first, variables);
        return variables.connect();
    }

    /** If no other node's initializer has ended yet, the class cannot be used on any, as in Java. */
    public static void initializerFailed(Job job, Class<?> type) {
        Object first;
        try {
            first = PROPOSE.callNode(job, 0, type, job.node());
        } catch (RemoteError e) {
            // The job is ending, and the initializer's own exception says more.
            return;
        }
        if (first instanceof Integer node && node != job.node()) {
            throw unusable(type);
        }
    }

    private static NoClassDefFoundError unusable(Class<?> type) {
        return new NoClassDefFoundError("Could not initialize class " + type.getName());
    }
}
