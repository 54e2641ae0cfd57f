package jp.internal.shared;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobFailure;
import jp.internal.cluster.JobThread;
import jp.internal.cluster.MemoryOrder;
import jp.internal.cluster.NodeLocal;
import jp.internal.shared.packing.ValueUnpacker;
import jp.internal.shared.protocol.BatchFormat;
import jp.internal.shared.protocol.Coherence;
import jp.internal.shared.protocol.MessageBatch;
import jp.lang.RemoteError;
import jp.spi.profile.ProfileSnapshot.SharedVariable;
import karmi.reference.spi.MessageHooks;
import org.jspecify.annotations.Nullable;

/** Runs the protocol for one node: it fetches the blocks that the program lacks, and publishes its changes before each message. */
public final class SharedMemory extends MemoryOrder implements MessageHooks {
    /** The blocks that one batch asks for or publishes. It bounds the memory that messages take. */
    private static final int BLOCKS_AT_ONCE = 512;

    /** The diffs of fewer blocks cost less than the round trip of a claim. */
    private static final int BLOCKS_TO_CLAIM = 32;

    /** Starts the name of the protocol's own operation, which orders nothing of the program's. */
    private static final String OWN_OPERATION = BatchExchange.class.getName();

    private static final NodeLocal<SharedMemory> OF_NODE = new NodeLocal<>() {
        @Override
        protected SharedMemory create(Job job) {
            SharedMemory memory = new SharedMemory(job);
            memory.install();
            return memory;
        }
    };

    /** See {@link ArrayChecks#enable}. */
    static volatile boolean codeHasChecks;

    final Job job;
    final Coherence node;
    final NodeArrays arrays;
    final BatchExchange exchange;
    final ArrayCollector collector;
    final RaceReports races;
    final ValueUnpacker unpacker = new ValueUnpacker();

    /** One release at a time, so that a block has at most one diff under way. */
    private final ReentrantLock releasing = new ReentrantLock();

    private SharedMemory(Job job) {
        this.job = job;
        node = new Coherence(job.node(), job.nodeCount());
        arrays = new NodeArrays(node, codeHasChecks, this);
        exchange = new BatchExchange(job, node);
        collector = new ArrayCollector(job, arrays);
        races = new RaceReports(job);
    }

    public static SharedMemory of(Job job) {
        return OF_NODE.get(job);
    }

    private void install() {
        ArrayReferences.install();
        job.orderMemoryBy(this);
        if (job.nodeCount() > 1) {
            job.endpoint().cluster().hookMessages(this);
            job.deadNodes().observe(node::died);
            new BackgroundRelease(this).start();
        }
    }

    @Override
    public boolean sharesArrays() {
        return true;
    }

    @Override
    public List<SharedVariable> costs() {
        synchronized (node) {
            return arrays.sites.values().stream().map(SharingSite::costs).toList();
        }
    }

    /** Waits until the blocks from the first to the last are valid. */
    void fetch(SharedArray array, int first, int last, boolean toWrite) {
        for (boolean missed = false; ; missed = true) {
            int peer;
            synchronized (node) {
                peer = require(array, first, last, toWrite);
                if (peer != Coherence.NOBODY && !missed) {
                    array.site.misses++;
                    ReadAhead.afterMiss(array, first, last, toWrite);
                }
            }
            if (peer == Coherence.NOBODY) {
                return;
            }
            exchange.ask(peer);
        }
    }

    private int require(SharedArray array, int first, int last, boolean toWrite) {
        try {
            return node.require(array, first, last, toWrite, BLOCKS_AT_ONCE);
        } catch (Coherence.LostException e) {
            String death = job.deadNodes().deathReasonOf(e.deadNode);
            throw new RemoteError("A part of the shared array " + array.site.name + " is lost: "
                    + (death != null ? death : "Node " + e.deadNode + " has died") + ".");
        }
    }

    /** Makes the kept arrays valid, reports races, and unpacks values. */
    void finish() {
        while (arrays.unfinished) {
            SharedArray next;
            List<NodeArrays.Race> found;
            synchronized (node) {
                next = arrays.unserved.isEmpty()
                        ? null
                        : arrays.unserved.iterator().next();
                found = List.copyOf(arrays.races);
                arrays.races.clear();
                arrays.unfinished = next != null;
            }
            found.forEach(races::report);
            if (next != null) {
                serve(next);
            }
        }
        unpacker.unpackAll();
    }

    private void serve(SharedArray array) {
        int last = array.blockCount() - 1;
        try {
            fetch(array, 0, last, false);
        } catch (RemoteError e) {
            synchronized (node) {
                arrays.unserved.remove(array);
                array.foreign = ForeignUse.NONE;
            }
            throw e;
        }
        synchronized (node) {
            if (array.isReadable(0, last) && arrays.unserved.contains(array)) {
                if (array.elementsOrNull() != null) {
                    array.serveForeignCode();
                }
                arrays.unserved.remove(array);
            }
        }
    }

    @Override
    public @Nullable Object release(int toNode) {
        if (isQuiet()) {
            return null;
        }
        MessageBatch carried = publish(toNode == job.node() ? ANYWHERE : toNode);
        String failure = arrays.failure;
        if (failure != null) {
            JobFailure.endJob(failure);
        }
        finish();
        return carried == null ? null : BatchFormat.encode(carried);
    }

    @Nullable
    MessageBatch publish(int toNode) {
        releasing.lock();
        try {
            return publishAll(toNode);
        } finally {
            releasing.unlock();
        }
    }

    private boolean isQuiet() {
        return node.isQuiet() && !arrays.comparesAny();
    }

    private @Nullable MessageBatch publishAll(int toNode) {
        if (arrays.comparesAny()) {
            synchronized (node) {
                try {
                    arrays.compare(false);
                } catch (RemoteError forbidden) {
                    // The thread that stored it has gone on, and this one may be none of the program's.
                    arrays.failure = forbidden.getMessage();
                }
            }
        }
        // Blocks that other threads mark from now on are not this release's concern.
        for (int left = node.dirtyCount(); left > 0; left -= BLOCKS_AT_ONCE) {
            int count = Math.min(left, BLOCKS_AT_ONCE);
            node.claim(count, BLOCKS_TO_CLAIM);
            for (int peer; (peer = node.awaitedBeforePublishing(count)) != Coherence.NOBODY; ) {
                exchange.ask(peer);
            }
            node.publish(count);
            if (left > count) {
                deliverDiffs(ANYWHERE);
                deliverNotices(ANYWHERE);
            }
        }
        // A home that outlived this node could get the message, but not an earlier one with a diff, and would never
        // know.
        deliverDiffs(job.keepsGoing() ? ANYWHERE : toNode);
        deliverNotices(toNode);
        return node.endRelease(toNode);
    }

    private void deliverDiffs(int except) {
        for (int peer; (peer = node.awaitedDiff(except)) != Coherence.NOBODY; ) {
            exchange.ask(peer);
        }
    }

    private void deliverNotices(int except) {
        long mark = node.mark();
        for (int peer; (peer = node.unnoticed(mark, except)) != Coherence.NOBODY; ) {
            exchange.push(peer);
        }
    }

    @Override
    public void acquire(int fromNode, @Nullable Object carried) {
        if (carried != null) {
            piggybacked(fromNode, carried);
        }
        finish();
    }

    @Override
    public void piggybacked(int fromNode, Object carried) {
        node.receive(fromNode, BatchFormat.decode(carried), true);
        // An earlier batch may be in a message that its receiver has yet to read.
        while (node.lacksMessagesOf(fromNode)) {
            exchange.push(fromNode);
        }
        long redirected = node.redirectedDiffsOf(fromNode);
        if (redirected > 0 && !job.keepsGoing()) {
            exchange.awaitRelease(fromNode);
            node.diffsCompleted(fromNode, redirected);
        }
    }

    @Override
    public @Nullable Object beforeSend(String operation, int toNode) {
        return isQuiet() || operation.startsWith(OWN_OPERATION) ? null : release(toNode);
    }

    @Override
    public void afterReceive(String operation) {
        if ((arrays.unfinished || !unpacker.isIdle()) && !operation.startsWith(OWN_OPERATION)) {
            finish();
        }
    }

    @Override
    @SuppressWarnings("ThreadJoinLoop") // The loop ends with the thread.
    public void beforeInterrupt() {
        if (isQuiet()) {
            return;
        }
        Thread other = new JobThread("jp-release") {
            @Override
            public void run() {
                release(ANYWHERE);
            }
        };
        other.start();
        while (other.isAlive()) {
            try {
                other.join();
            } catch (InterruptedException ignored) {
                // It counts as one with the interrupt that is about to be passed on.
            }
        }
    }
}
