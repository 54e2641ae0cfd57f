package jp.internal.collection;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jp.internal.caching.ObjectCaching;
import jp.internal.cluster.DeadNodes;
import jp.internal.cluster.Job;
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
    public static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();

    /** How long returns are gathered. */
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** How long a thread that makes objects for others waits for a round, which a frozen node can hold up. */
    private static final long LONGEST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Garbage that refers to garbage on another node is found one step a pass. */
    private static final int DEEP_PASSES = 4;

    /** Before a return that did not get through is sent again. */
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final HeapPressure HEAP = new HeapPressure();
    private static final LoanReturns RETURNS = new LoanReturns();

    /** Whether a round is wanted or under way. Guarded by {@link #HEAP}. */
    private static boolean relieving;

    private static volatile boolean inDebt;

    private static final class Remote {
        static final RuntimeOperation RETURN = RuntimeOperation.ofStatic(Remote.class, "return", args -> {
            long[] loans = (long[]) args.get(0);
            int borrower = (Integer) args.get(2);
            if (!RETURNS.isNew(borrower, (Long) args.get(3))) {
                return false;
            }
            for (int i = 0; i < loans.length; i += 2) {
                RemoteObjectTable.directory().returned(loans[i], borrower, loans[i + 1]);
            }
            // A node between the holder and the home passes an urgent return on at once.
            return (Boolean) args.get(1) && payDebts(true);
        });

        static final RuntimeOperation REPORT =
                RuntimeOperation.ofStatic(Remote.class, "report", args -> report((Integer) args.get(0)));
    }

    private DistributedCollector() {
        super("jp-collector", true);
    }

    /** Starts the thread, and gives what the directory tells it with. */
    public static Runnable launch() {
        new DistributedCollector().start();
        return new Runnable() {
            @Override
            public void run() {
                inDebt = true;
                wake();
            }
        };
    }

    private static void wake() {
        new WeakReference<>(QUEUE, QUEUE).enqueue();
    }

    /** Keeps a program from making objects here for other nodes, or moving them here, faster than their garbage is found. */
    public static void beforeExport() {
        boolean interrupted = false;
        synchronized (HEAP) {
            if (!relieving
                    && HEAP.isShort(true)
                    && RemoteObjectTable.directory().keptCount() > 0) {
                relieving = true;
                wake();
            }
            long deadline = System.nanoTime() + LONGEST_WAIT_NANOS;
            for (long left = LONGEST_WAIT_NANOS; relieving && left > 0; left = deadline - System.nanoTime()) {
                try {
                    TimeUnit.NANOSECONDS.timedWait(HEAP, left);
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
                long pause = inDebt ? Math.min(HEAP.pauseMillis(), BATCH_NANOS / 1_000_000) : HEAP.pauseMillis();
                for (Reference<?> next = QUEUE.remove(pause); next != null; next = QUEUE.poll()) {
                    if (next instanceof ObjectEntry.Instance instance) {
                        RemoteObjectTable.review(instance.identity);
                    }
                }
                if (inDebt && System.nanoTime() - due >= 0) {
                    inDebt = false;
                    payDebts(false);
                    due = System.nanoTime() + (RETURNS.lenders().length > 0 ? RETRY_NANOS : BATCH_NANOS);
                }
                relieveIfShort();
            } catch (InterruptedException | OutOfMemoryError ignored) {
                // Neither is a reason to stop, and a later turn may find memory.
            }
        }
    }

    /** Returns whether there were any. */
    private static boolean payDebts(boolean urgent) {
        Map<Integer, Map<Long, Long>> debts = RemoteObjectTable.directory().takeDebts();
        RETURNS.add(debts);
        for (int lender : RETURNS.lenders()) {
            try {
                pay(lender, urgent);
            } catch (RemoteError | OutOfMemoryError e) {
                // One of the two nodes is at a limit, or the connection broke.
                inDebt = true;
                wake();
            }
        }
        return !debts.isEmpty();
    }

    private static void pay(int lender, boolean urgent) {
        for (LoanReturns.Batch batch = RETURNS.oldestFor(lender); batch != null; batch = RETURNS.oldestFor(lender)) {
            if (!DeadNodes.isDead(lender)) {
                Remote.RETURN.callNode(
                        lender, batch.loans(), urgent, Job.current().node(), batch.number());
            }
            RETURNS.confirm(batch);
        }
    }

    private static void relieveIfShort() {
        ObjectDirectory<ObjectEntry> directory = RemoteObjectTable.directory();
        synchronized (HEAP) {
            relieving |= directory.keptCount() > 0 && HEAP.isShort(false);
            if (!relieving) {
                return;
            }
        }
        long start = System.nanoTime();
        try {
            long freed = directory.freedCount();
            askOthers(Job.current().node());
            boolean progress = true;
            for (int pass = 0; pass < DEEP_PASSES && progress && directory.freedCount() == freed; pass++) {
                progress = askOthers(-1);
            }
        } finally {
            synchronized (HEAP) {
                relieving = false;
                HEAP.notifyAll();
                HEAP.relieved(System.nanoTime() - start);
            }
        }
    }

    /** Returns whether any node had something to return. */
    private static boolean askOthers(int owner) {
        boolean any = false;
        Job job = Job.current();
        for (int node = 0; node < job.nodeCount(); node++) {
            try {
                // Garbage of this node's own may be what keeps the holders' objects, and they its own.
                any |= node == job.node()
                        ? owner < 0 && report(owner)
                        : Remote.REPORT.askNode(node, Boolean.class, owner);
            } catch (RemoteError ignored) {
                // The others may still help.
            }
        }
        return any;
    }

    /** Collects, if this node refers to objects of that owner, or of any other node if that is negative. */
    private static boolean report(int owner) {
        int self = Job.current().node();
        boolean holds = false;
        for (ObjectEntry identity : RemoteObjectTable.directory().entries()) {
            int home = identity.location().node();
            holds |= owner < 0 ? home != self : home == owner;
        }
        if (holds) {
            if (ObjectGuard.CACHING) {
                ObjectCaching.dropCopies();
            }
            System.gc();
            // The JVM queues what it has cleared only later.
            for (ObjectEntry identity : RemoteObjectTable.directory().entries()) {
                RemoteObjectTable.review(identity);
            }
        }
        return payDebts(true);
    }
}
