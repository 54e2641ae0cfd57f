package jp.internal.placement;

import java.util.function.IntPredicate;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.lang.Distributor;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Chooses the node of a new object: the {@code @at} comment, else the thread's target, else the distributor. Never a dead one. */
public final class InitialPlacement {
    private static final ThreadLocal<@Nullable Integer> TARGET = new ThreadLocal<>();

    private static volatile @Nullable Distributor distributor;

    private InitialPlacement() {}

    public static void setTarget(int node) {
        if (node < 0) {
            TARGET.remove();
        } else {
            TARGET.set(node);
        }
    }

    public static void setDistributor(Distributor chosen) {
        Job job = Job.current();
        for (int node = 0; node < job.nodeCount(); node++) {
            try {
                if (node != job.node()) {
                    Broadcast.SET_DISTRIBUTOR.callNode(node, chosen);
                }
            } catch (RemoteError e) {
                if (!Job.current().isDead(node)) {
                    throw e;
                }
            }
        }
        distributor = chosen;
    }

    /** Gives a node, given the {@code @at} comment's value, or without one a name for the {@code new} expression. */
    public static int choose(@Nullable Object at, Class<?> type) {
        Job job = Job.current();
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
        return node < 0 || Job.current().isDead(node)
                ? Default.TURNS.next(at instanceof String site ? site : null, type)
                : node;
    }

    /** Apart, so that it is made once the node knows its number. */
    private static final class Default {
        static final RoundRobinPlacement TURNS =
                new RoundRobinPlacement(Job.current().node(), Job.current().nodeCount(), new IntPredicate() {
                    @Override
                    public boolean test(int node) {
                        return Job.current().isDead(node);
                    }
                });
    }

    /** Apart, so that a job that sets no distributor never links it. */
    private static final class Broadcast {
        static final RuntimeOperation SET_DISTRIBUTOR = RuntimeOperation.ofStatic(Broadcast.class, "set", args -> {
            distributor = (Distributor) args.get(0);
            return null;
        });
    }
}
