package jp.internal.placement;

import java.util.function.IntPredicate;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.lang.Distributor;
import org.jspecify.annotations.Nullable;

/** Chooses the node of a new object: the {@code @at} comment, else the thread's target, else the distributor. Never a dead one. */
public final class InitialPlacement {
    private static final NodeLocal<InitialPlacement> OF_NODE = new NodeLocal<>() {
        @Override
        protected InitialPlacement create(Job job) {
            return new InitialPlacement(job);
        }
    };

    private static final ThreadLocal<@Nullable Integer> TARGET = new ThreadLocal<>();

    private final Job job;
    private final RoundRobinPlacement turns;
    private volatile @Nullable Distributor distributor;

    private InitialPlacement(Job job) {
        this.job = job;
        turns = new RoundRobinPlacement(job.node(), job.nodeCount(), new IntPredicate() {
            @Override
            public boolean test(int node) {
                return job.isDead(node);
            }
        });
    }

    public static InitialPlacement of(Job job) {
        return OF_NODE.get(job);
    }

    public static void setTarget(int node) {
        if (node < 0) {
            TARGET.remove();
        } else {
            TARGET.set(node);
        }
    }

    public void setDistributor(Distributor chosen) {
        Broadcast.visitOthers(job, Remote.SET_DISTRIBUTOR, chosen);
        distributor = chosen;
    }

    /** Gives a node, given the {@code @at} comment's value, or without one a name for the {@code new} expression. */
    public int choose(@Nullable Object at, Class<?> type) {
        int node = at instanceof Integer number ? number : -1;
        if (node < 0) {
            Integer target = TARGET.get();
            Distributor chooser = distributor;
            if (target != null) {
                node = target;
            } else if (chooser != null) {
                node = chooser.getMachineID(type.getName());
            }
        }
        if (job.nodeCount() == 1) {
            return 0;
        }
        node = node < 0 ? node : node % job.nodeCount();
        return node < 0 || job.isDead(node) ? turns.next(at instanceof String site ? site : null, type) : node;
    }

    /** Apart, so that a job that sets no distributor never links it. */
    private static final class Remote {
        static final RuntimeOperation SET_DISTRIBUTOR = RuntimeOperation.ofStatic(Remote.class, "set", args -> {
            of(args.job()).distributor = (Distributor) args.get(0);
            return null;
        });
    }
}
