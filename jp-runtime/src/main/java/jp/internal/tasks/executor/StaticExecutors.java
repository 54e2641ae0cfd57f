package jp.internal.tasks.executor;

import java.lang.StackWalker.StackFrame;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code static final ExecutorService POOL = Cluster.newExecutor()} one executor for the job. Each node runs that initializer,
 * and with an executor of its own, {@code awaitTermination} would miss the tasks that tasks had submitted elsewhere.
 */
final class StaticExecutors {
    private static final NodeLocal<StaticExecutors> OF_NODE = new NodeLocal<>() {
        @Override
        protected StaticExecutors create(Job job) {
            return new StaticExecutors();
        }
    };

    private static final RuntimeOperation NAMED = RuntimeOperation.ofStatic(StaticExecutors.class, "named", args -> {
        ClusterExecutor fresh = new ClusterExecutor(args.job(), (Boolean) args.get(1));
        return OF_NODE.get(args.job()).byName.computeIfAbsent((String) args.get(0), name -> fresh);
    });

    /** How many each class's initializer has made on this node. */
    private final Map<String, Integer> counts = new ConcurrentHashMap<>();

    /** On node 0, which outlives the others. */
    private final Map<String, ClusterExecutor> byName = new ConcurrentHashMap<>();

    private StaticExecutors() {}

    /** Null unless the current thread is in a static initializer. */
    static @Nullable ClusterExecutor ofInitializer(Job job, boolean retries) {
        String type = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getMethodName().equals("<clinit>"))
                        .findFirst()
                        .map(StackFrame::getClassName))
                .orElse(null);
        if (type == null) {
            return null;
        }
        String name = type + " " + OF_NODE.get(job).counts.merge(type, 1, Integer::sum) + " " + retries;
        return NAMED.askNode(job, 0, ClusterExecutor.class, name, retries);
    }
}
