package jp.internal.tree;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.cluster.NodeLocal;
import jp.internal.cluster.NodeTree;
import jp.internal.objects.RuntimeOperation;
import jp.internal.objects.SkeletonLookup;
import org.jspecify.annotations.Nullable;

/** One node's part in one {@link Broadcast}: it runs the operation, passes the request on, and waits for the answers. */
final class TreeRound {
    /** In a round with a limit, a branch that has taken this long is asked again in parts. */
    private static final long SPLIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** Rounds that follow each other within this time share their threads, here and on the nodes that serve them. */
    private static final long IDLE_THREAD_SECONDS = 2;

    private static final int NOBODY = -1;

    private static final RuntimeOperation RELAY = RuntimeOperation.ofStatic(TreeRound.class, "relay", args -> {
        RuntimeOperation operation = SkeletonLookup.runtimeOperation((String) args.get(0));
        return new TreeRound(args.job(), operation, (Object[]) args.get(1), (Boolean) args.get(2))
                .cover((Integer) args.get(3), true)
                .toArray(new NodeAnswer[0]);
    });

    private static final NodeLocal<Executor> SENDERS = new NodeLocal<>() {
        @Override
        protected Executor create(Job job) {
            return new ThreadPoolExecutor(
                    0,
                    Integer.MAX_VALUE,
                    IDLE_THREAD_SECONDS,
                    TimeUnit.SECONDS,
                    new SynchronousQueue<>(),
                    task -> new JobThread("jp-broadcast") {
                        @Override
                        public void run() {
                            task.run();
                        }
                    });
        }
    };

    /** A node, and all that lies behind it as seen from its neighbour {@code from}; or only the node, if that is the node itself. */
    private static final class Branch {
        final int node;
        final int from;

        Branch(int node, int from) {
            this.node = node;
            this.from = from;
        }

        boolean isSingle() {
            return from == node;
        }
    }

    private final Job job;
    private final RuntimeOperation operation;
    private final @Nullable Object[] args;
    private final boolean inTurn;

    // Guarded by this.
    private final SortedMap<Integer, NodeAnswer> answers = new TreeMap<>();
    /** The branches that are awaited, and when each was asked. */
    private final Map<Branch, Long> awaited = new HashMap<>();

    private boolean interrupted;

    TreeRound(Job job, RuntimeOperation operation, @Nullable Object[] args, boolean inTurn) {
        this.job = job;
        this.operation = operation;
        this.args = args;
        this.inTurn = inTurn;
    }

    List<NodeAnswer> fromHere(boolean includingHere) {
        return cover(NOBODY, includingHere);
    }

    List<NodeAnswer> fromEach(BitSet nodes) {
        nodes.stream().forEach(node -> ask(new Branch(node, node)));
        return result();
    }

    List<NodeAnswer> fromHereWithin(Duration limit, Set<Integer> wanted) {
        long deadline = System.nanoTime() + limit.toNanos();
        split(new Branch(job.node(), NOBODY));
        long left = limit.toNanos();
        while (left > 0 && awaitAnswer(left) && !haveAnswered(wanted)) {
            for (Branch slow : slowBranches()) {
                split(slow);
                ended(slow, List.of());
            }
            left = deadline - System.nanoTime();
        }
        return result().stream()
                .filter(answer -> wanted.contains(answer.node()))
                .toList();
    }

    private synchronized boolean haveAnswered(Set<Integer> nodes) {
        return answers.keySet().containsAll(nodes);
    }

    private List<NodeAnswer> cover(int from, boolean includingHere) {
        behind(new Branch(job.node(), from)).forEach(this::start);
        if (includingHere) {
            ask(new Branch(job.node(), job.node()));
        }
        boolean more;
        do {
            more = awaitAnswer(Long.MAX_VALUE);
        } while (more);
        return result();
    }

    private List<Branch> behind(Branch branch) {
        List<Branch> next = new ArrayList<>();
        for (int node : branch.isSingle() ? List.<Integer>of() : NodeTree.neighboursOf(branch.node, job.nodeCount())) {
            if (node != branch.from) {
                boolean isLeaf = NodeTree.neighboursOf(node, job.nodeCount()).size() == 1;
                next.add(new Branch(node, isLeaf ? node : branch.node));
            }
        }
        return next;
    }

    private void split(Branch branch) {
        behind(branch).forEach(this::start);
        start(new Branch(branch.node, branch.node));
    }

    private void start(Branch branch) {
        if (inTurn) {
            ask(branch);
            return;
        }
        synchronized (this) {
            awaited.put(branch, System.nanoTime());
        }
        try {
            SENDERS.get(job).execute(() -> ask(branch));
        } catch (OutOfMemoryError noThread) {
            ask(branch);
        }
    }

    private void ask(Branch branch) {
        List<NodeAnswer> got = List.of();
        try {
            Throwable failure = null;
            try {
                got = job.isDead(branch.node) ? got : call(branch);
            } catch (Throwable t) {
                failure = t;
            }
            if (got.isEmpty() && job.isDead(branch.node)) {
                behind(branch).forEach(this::start);
            } else if (failure != null && branch.isSingle()) {
                got = List.of(new NodeAnswer(branch.node, null, failure));
            } else if (failure != null) {
                // The relay is at a limit, or some answer cannot be copied. That must fail no other node.
                split(branch);
            }
        } finally {
            ended(branch, got);
        }
    }

    private List<NodeAnswer> call(Branch branch) {
        // A call on this node copies its arguments in place.
        return branch.isSingle()
                ? List.of(new NodeAnswer(branch.node, operation.callNode(job, branch.node, args.clone()), null))
                : List.of(RELAY.askNode(
                        job, branch.node, NodeAnswer[].class, operation.name(), args, inTurn, branch.from));
    }

    private synchronized void ended(Branch branch, List<NodeAnswer> got) {
        awaited.remove(branch);
        notifyAll();
        for (NodeAnswer answer : got) {
            answers.putIfAbsent(answer.node(), answer);
        }
    }

    private synchronized List<Branch> slowBranches() {
        List<Branch> slow = new ArrayList<>();
        awaited.forEach((branch, since) -> {
            if (!branch.isSingle() && System.nanoTime() - since >= SPLIT_NANOS) {
                slow.add(branch);
            }
        });
        return slow;
    }

    /** Returns false once none is awaited. It waits in a monitor, which leaves the thread's {@code LockSupport} permit alone. */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    private synchronized boolean awaitAnswer(long nanos) {
        if (!awaited.isEmpty()) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(nanos, SPLIT_NANOS));
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        return !awaited.isEmpty();
    }

    private synchronized List<NodeAnswer> result() {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return List.copyOf(answers.values());
    }
}
