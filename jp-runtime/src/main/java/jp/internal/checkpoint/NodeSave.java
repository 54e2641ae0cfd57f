package jp.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import jp.internal.checkpoint.graph.StateWriter;
import jp.internal.checkpoint.pause.JobPause;
import jp.internal.checkpoint.store.CheckpointFolder;
import jp.internal.checkpoint.store.CheckpointManifest;
import jp.internal.checkpoint.store.PartOutput;
import jp.internal.cluster.CheckpointRequest;
import jp.internal.cluster.Job;
import jp.internal.cluster.MemoryOrder;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.StoredArray;
import jp.internal.statics.ClassInitialization;
import jp.internal.tree.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Writes one node's part of a save, on a thread of its own. A remote object that it finds goes to that object's node. A shared array
 * goes to all nodes, and each writes the blocks whose home it is. So no state crosses the network.
 */
final class NodeSave implements StateWriter.Discovery {
    /** So many finds are passed on at once, and so keep the other nodes busy. */
    private static final int BATCH = 4096;

    private static final long STATUS_MILLIS = 200;

    /** What lasts from save to save. */
    private static final class Slot {
        volatile ByteBuffer buffer = PartOutput.newBuffer();
        volatile @Nullable NodeSave current;
    }

    private static final NodeLocal<Slot> SLOT = new NodeLocal<>() {
        @Override
        protected Slot create(Job job) {
            return new Slot();
        }
    };

    /** @param tasks how many it has been given so far */
    record Status(boolean idle, long tasks, long bytes) {}

    /** @param sharedElements how many it has written of the arrays that several nodes know */
    record Summary(CheckpointManifest.Part part, Map<String, Long> classes, long sharedElements) {}

    private interface Task {
        void run() throws IOException, ReflectiveOperationException;
    }

    static final RuntimeOperation BEGIN = RuntimeOperation.ofStatic(NodeSave.class, "begin", args -> {
        int part = ((List<?>) args.get(1)).indexOf(args.job().node());
        SLOT.get(args.job()).current = new NodeSave(args.job(), (Path) args.get(0), part);
        return null;
    });

    /** Brings all writes to shared arrays to their homes, and gives the classes whose static variables are to be saved. */
    static final RuntimeOperation PUBLISH = RuntimeOperation.ofStatic(NodeSave.class, "publish", args -> {
        args.job().memory().release(MemoryOrder.ANYWHERE);
        return ClassInitialization.withJobWideStatics().keySet().toArray(new Class<?>[0]);
    });

    static final RuntimeOperation START = RuntimeOperation.ofStatic(NodeSave.class, "start", args -> {
        NodeSave save = of(args.job());
        Object root = requireNonNull(CheckpointService.of(args.job()).roots.get((Long) args.get(0)));
        save.add(() -> save.writer.writeRoot(root));
        return null;
    });

    private static final RuntimeOperation OBJECTS = RuntimeOperation.ofStatic(NodeSave.class, "objects", args -> {
        NodeSave save = of(args.job());
        for (Handle object : (Handle[]) args.get(0)) {
            save.add(() -> save.visit(object));
        }
        return null;
    });

    /** Takes an id and a length for each. */
    private static final RuntimeOperation ARRAYS = RuntimeOperation.ofStatic(NodeSave.class, "arrays", args -> {
        NodeSave save = of(args.job());
        long[] arrays = (long[]) args.get(0);
        save.add(() -> save.visitArrays(arrays));
        return null;
    });

    static final RuntimeOperation STATUS = RuntimeOperation.ofStatic(
            NodeSave.class, "status", args -> of(args.job()).status());

    static final RuntimeOperation FINISH =
            RuntimeOperation.ofStatic(NodeSave.class, "finish", args -> CheckpointThread.call(of(args.job())::finish));

    /** Takes the last request for a checkpoint that has been answered. */
    static final RuntimeOperation END = RuntimeOperation.ofStatic(NodeSave.class, "end", args -> {
        CheckpointRequest.of(args.job()).clear((Long) args.get(0));
        NodeSave save = SLOT.get(args.job()).current;
        SLOT.get(args.job()).current = null;
        if (save != null) {
            save.end();
        }
        return null;
    });

    private final Job job;
    private final Path file;
    private final PartOutput out;
    private final StateWriter writer;
    private final Thread thread;

    // Guarded by this.
    private final ArrayDeque<Task> tasks = new ArrayDeque<>();
    private long taskCount;
    private boolean idle = true;
    private boolean ended;
    private @Nullable IOException failure;
    private long stuckSince = System.nanoTime();

    // The writing thread's own.
    private final Set<Long> foundObjects = new HashSet<>();
    private final Map<Long, Handle> savedObjects = new HashMap<>();
    private final Map<StoredArray, Long> foundArrays = new HashMap<>();
    private final Set<Long> savedArrays = new HashSet<>();
    private final Map<Integer, List<Handle>> objectsToPass = new HashMap<>();
    private final List<Long> arraysToPass = new ArrayList<>();
    private int toPass;
    private volatile long sharedElementsFound;
    private volatile long sharedElementsWritten;

    private NodeSave(Job job, Path checkpoint, int part) throws IOException, InterruptedException {
        this.job = job;
        file = CheckpointManifest.partFile(checkpoint, part);
        if (job.nodeCount() == 1) {
            // A save gives its objects entries, and a job of one node has no collector to drop them.
            RemoteObjectTable.of(job).wakeCollector();
            RemoteObjectTable.of(job).reviewCollected(1);
        }
        try {
            out = new PartOutput(file, SLOT.get(job).buffer);
        } catch (NoSuchFileException e) {
            throw CheckpointService.unseen(job, requireNonNull(checkpoint.getParent()));
        } catch (IOException e) {
            throw writeFailure(e);
        }
        writer = new StateWriter(out, this);
        thread = CheckpointThread.startWriter(this::work);
    }

    static NodeSave of(Job job) {
        return requireNonNull(SLOT.get(job).current, "The save has been given up");
    }

    private IOException writeFailure(IOException cause) {
        return new IOException(
                "node " + job.node() + " cannot write " + file + ": " + CheckpointFolder.describe(cause), cause);
    }

    void addStatics(Collection<Class<?>> classes) {
        classes.forEach(type -> add(() -> writer.writeStatics(type)));
    }

    private synchronized void add(Task task) {
        tasks.add(task);
        taskCount++;
        idle = false;
        notifyAll();
    }

    private void work() {
        try {
            for (Task task; (task = next()) != null; ) {
                task.run();
                if (toPass >= BATCH || hasNoTask()) {
                    passOn();
                }
            }
        } catch (Throwable t) {
            IOException cause = CheckpointThread.asIoException(t);
            synchronized (this) {
                failure = out.hasFailed() ? writeFailure(cause) : cause;
                notifyAll();
            }
        }
    }

    private synchronized boolean hasNoTask() {
        return tasks.isEmpty();
    }

    private synchronized @Nullable Task next() {
        while (tasks.isEmpty() && !ended) {
            idle = true;
            notifyAll();
            try {
                wait();
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
        return ended ? null : tasks.remove();
    }

    /** Waits a little for the work to end. */
    private synchronized Status status() throws IOException, InterruptedException {
        long start = System.nanoTime();
        long before = out.flushed() + taskCount - tasks.size();
        for (long left = STATUS_MILLIS; !idle && failure == null && left > 0; ) {
            wait(left);
            left = STATUS_MILLIS - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        }
        if (failure != null) {
            throw failure;
        }
        if (idle || before != out.flushed() + taskCount - tasks.size() || !JobPause.isWaitingInHook(thread)) {
            stuckSince = System.nanoTime();
        } else if (TimeUnit.NANOSECONDS.toMillis(start - stuckSince) > JobPause.PATIENCE_MILLIS) {
            throw new IOException(
                    "the serialization of " + writer.where() + " waits for a lock that a blocked thread holds");
        }
        return new Status(idle, taskCount, out.flushed());
    }

    @Override
    public long found(Handle object) {
        long id = RemoteObjectTable.of(job).entryOf(object).id;
        if (foundObjects.add(id)) {
            pass(object, Handles.nodeOf(object));
        }
        return id;
    }

    private void pass(Handle object, int node) {
        if (node == job.node()) {
            add(() -> visit(object));
        } else {
            objectsToPass.computeIfAbsent(node, first -> new ArrayList<>()).add(object);
            toPass++;
        }
    }

    /** It stays inside the object until the save ends, so that the object does not move to a node that would save it again. */
    private void visit(Handle object) throws IOException, ReflectiveOperationException {
        long id = Handles.entryOf(object).id;
        if (savedObjects.containsKey(id)) {
            return;
        } else if (ObjectGuard.enter(object) != null) {
            pass(object, ObjectLocator.nodeOf(object));
            return;
        }
        synchronized (this) {
            if (ended) {
                ObjectGuard.leave(object);
                return;
            }
            savedObjects.put(id, object);
        }
        writer.writeObject(object, id);
    }

    @Override
    public long found(StoredArray array) {
        Long known = foundArrays.get(array);
        if (known != null) {
            return known;
        }
        long id = array.id() != 0 ? array.id() : RemoteObjectTable.of(job).newId();
        foundArrays.put(array, id);
        if (id < 0) {
            add(() -> writer.writeArray(array, id));
        } else {
            arraysToPass.addAll(List.of(id, (long) array.length()));
            toPass++;
        }
        return id;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes them.
    private void visitArrays(long[] idsAndLengths) throws IOException, ReflectiveOperationException {
        for (int i = 0; i < idsAndLengths.length; i += 2) {
            long id = idsAndLengths[i];
            if (savedArrays.add(id)) {
                StoredArray array = StoredArray.withId(job, id);
                sharedElementsFound += idsAndLengths[i + 1];
                sharedElementsWritten += array == null ? 0 : writer.writeArray(array, id);
            }
        }
    }

    private void passOn() {
        objectsToPass.forEach((node, objects) -> {
            if (job.isDead(node)) {
                // One that had moved away in time is found. For any other, this throws.
                objects.forEach(
                        object -> OBJECTS.callNode(job, ObjectLocator.nodeOf(object), (Object) new Handle[] {object}));
            } else {
                OBJECTS.callNode(job, node, (Object) objects.toArray(new Handle[0]));
            }
        });
        if (!arraysToPass.isEmpty()) {
            Broadcast.tellAll(job, ARRAYS, (Object)
                    arraysToPass.stream().mapToLong(Long::longValue).toArray());
        }
        objectsToPass.clear();
        arraysToPass.clear();
        toPass = 0;
    }

    /** Of the arrays that several nodes know. Every node hears of them all. */
    long sharedElementsFound() {
        return sharedElementsFound;
    }

    private Summary finish() throws IOException {
        stop();
        try {
            return new Summary(out.finish(writer.index()), writer.counts(), sharedElementsWritten);
        } catch (IOException e) {
            throw writeFailure(e);
        }
    }

    private synchronized void stop() {
        if (!ended) {
            ended = true;
            savedObjects.values().forEach(ObjectGuard::leave);
            notifyAll();
        }
    }

    /** A writer that is still at work fails at its next write, and must not do that to the next save's buffer. */
    private void end() throws IOException {
        stop();
        out.close();
        synchronized (this) {
            if (!idle && failure == null) {
                SLOT.get(job).buffer = PartOutput.newBuffer();
            }
        }
    }
}
