package jp.internal.collection;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import jp.internal.caching.ObjectCaching;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.directory.LoanReturns;
import jp.internal.directory.ObjectDirectory;
import jp.internal.objects.ObjectEntry;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.lang.RemoteError;
import karmi.transport.spi.MiddlewareThread;

/**
 * Returns the references that this node's program has dropped, in batches. A node finds those out only when its own JVM
 * collects, which an idle one never does; so a node that is short of memory asks the others to.
 */
public final class DistributedCollector extends MiddlewareThread {

    /** How long returns are gathered. */
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** How long a thread that makes objects for others waits for a round, which a frozen node can hold up. */
    private static final long LONGEST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Garbage that refers to garbage on another node is found one step a pass. */
    private static final int DEEP_PASSES = 4;

    /** Before a return that did not get through is sent again. */
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final NodeLocal<DistributedCollector> OF_NODE = new NodeLocal<>() {
        @Override
        protected DistributedCollector create(Job job) {
            return new DistributedCollector(job);
        }
    };

    private static final class Remote {
        static final RuntimeOperation RETURN = RuntimeOperation.ofStatic(Remote.class, "return", args -> {
                    long[] loans = (long[]) args.get(0);
                    int borrower = (Integer) args.get(2);
                    DistributedCollector collector = of(args.job());
                    if (!collector.returns.isNew(borrower, (Long) args.get(3))) {
                        return false;
                    }
                    for (int i = 0; i < loans.length; i += 2) {
                        collector.table.directory().returned(loans[i], borrower, loans[i + 1]);
                    }
                    // A node between the holder and the home passes an urgent return on at once.
                    return (Boolean) args.get(1) && collector.payDebts(true);
                })
                .stateless();

        /** The asking node collects only in the deep passes: its own garbage may be what keeps the holders' objects, and they its own. */
        static final RuntimeOperation REPORT = RuntimeOperation.ofStatic(Remote.class, "report", args -> {
            int owner = (Integer) args.get(0);
            return owner != args.job().node() && of(args.job()).report(owner);
        });
    }

    private final Job job;
    private final RemoteObjectTable table;
    private final HeapPressure heap = new HeapPressure();
    private final LoanReturns returns = new LoanReturns();

    /** Whether a round is wanted or under way. Guarded by {@link #heap}. */
    private boolean relieving;

    private volatile boolean started;

    private DistributedCollector(Job job) {
        super("jp-collector", true);
        this.job = job;
        table = RemoteObjectTable.of(job);
    }

    /** Gives a node's collector, and starts it if it is not running yet. */
    public static DistributedCollector of(Job job) {
        DistributedCollector collector = OF_NODE.get(job);
        if (!collector.started) {
            collector.startOnce();
        }
        return collector;
    }

    private synchronized void startOnce() {
        if (getState() == State.NEW) {
            start();
        }
        started = true;
    }

    /** Keeps a program from making objects here for other nodes, or moving them here, faster than their garbage is found. */
    public void beforeExport() {
        boolean interrupted = false;
        synchronized (heap) {
            if (!relieving && heap.isShort(true) && table.directory().keptCount() > 0) {
                relieving = true;
                table.wakeCollector();
            }
            long deadline = System.nanoTime() + LONGEST_WAIT_NANOS;
            for (long left = LONGEST_WAIT_NANOS; relieving && left > 0; left = deadline - System.nanoTime()) {
                try {
                    TimeUnit.NANOSECONDS.timedWait(heap, left);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        long due = System.nanoTime() + BATCH_NANOS;
        while (true) {
            try {
                long pause =
                        table.isInDebt() ? Math.min(heap.pauseMillis(), BATCH_NANOS / 1_000_000) : heap.pauseMillis();
                table.reviewCollected(pause);
                if (table.isInDebt() && System.nanoTime() - due >= 0) {
                    table.clearDebtFlag();
                    payDebts(false);
                    due = System.nanoTime() + (returns.lenders().length > 0 ? RETRY_NANOS : BATCH_NANOS);
                }
                relieveIfShort();
            } catch (InterruptedException | OutOfMemoryError ignored) {
                // Neither is a reason to stop, and a later turn may find memory.
            }
        }
    }

    /** Returns whether there were any. */
    private boolean payDebts(boolean urgent) {
        Map<Integer, Map<Long, Long>> debts = table.directory().takeDebts();
        returns.add(debts);
        for (int lender : returns.lenders()) {
            try {
                pay(lender, urgent);
            } catch (RemoteError | OutOfMemoryError e) {
                // One of the two nodes is at a limit, or the connection broke.
                table.noteDebt();
            }
        }
        return !debts.isEmpty();
    }

    private void pay(int lender, boolean urgent) {
        for (LoanReturns.Batch batch = returns.oldestFor(lender); batch != null; batch = returns.oldestFor(lender)) {
            if (!job.isDead(lender)) {
                Remote.RETURN.callNode(job, lender, batch.loans(), urgent, job.node(), batch.number());
            }
            returns.confirm(batch);
        }
    }

    private void relieveIfShort() {
        ObjectDirectory<ObjectEntry> directory = table.directory();
        synchronized (heap) {
            relieving |= directory.keptCount() > 0 && heap.isShort(false);
            if (!relieving) {
                return;
            }
        }
        long start = System.nanoTime();
        try {
            long freed = directory.freedCount();
            askOthers(job.node());
            boolean progress = true;
            for (int pass = 0; pass < DEEP_PASSES && progress && directory.freedCount() == freed; pass++) {
                progress = askOthers(-1);
            }
        } finally {
            synchronized (heap) {
                relieving = false;
                heap.notifyAll();
                heap.relieved(System.nanoTime() - start);
            }
        }
    }

    /** Returns whether any node had something to return. */
    private boolean askOthers(int owner) {
        boolean any = false;

        for (int node = 0; node < job.nodeCount(); node++) {
            try {
                // Garbage of this node's own may be what keeps the holders' objects, and they its own.
                any |= node == job.node()
                        ? owner < 0 && report(owner)
                        : Remote.REPORT.askNode(job, node, Boolean.class, owner);
            } catch (RemoteError ignored) {
                // The others may still help.
            }
        }
        return any;
    }

    /** Returns at once what this node's program has dropped, and says whether there was any. */
    public boolean returnDropped() {
        return report(-1);
    }

    /** Collects, if this node refers to objects of that owner, or of any other node if that is negative. */
    private boolean report(int owner) {
        int self = job.node();
        boolean holds = false;
        for (ObjectEntry entry : table.directory().entries()) {
            int home = entry.location().node();
            holds |= owner < 0 ? home != self : home == owner;
        }
        if (holds) {
            if (ObjectGuard.CACHING) {
                ObjectCaching.of(job).dropCopies();
            }
            System.gc();
            // The JVM queues what it has cleared only later.
            for (ObjectEntry entry : table.directory().entries()) {
                table.review(entry);
            }
        }
        return payDebts(true);
    }
}
