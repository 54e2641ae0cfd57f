package jp.internal.checkpoint;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import jp.gen.Companion;
import jp.internal.checkpoint.store.CheckpointFolder;
import jp.internal.cluster.CheckpointRequest;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tasks.TaskCounts;
import org.jspecify.annotations.Nullable;

/** Takes a save or a restore from any node to node 0, which runs one at a time. The root itself stays on the caller's node. */
public final class CheckpointService {
    private static final NodeLocal<CheckpointService> OF_NODE = new NodeLocal<>() {
        @Override
        protected CheckpointService create(Job job) {
            return new CheckpointService(job);
        }
    };

    /** @param root names the root among the {@link #roots} of the caller's node */
    record Request(Path folder, int caller, long root, Class<?> rootType) {}

    private static final RuntimeOperation SAVE = RuntimeOperation.ofStatic(CheckpointService.class, "save", args -> {
        Request request = (Request) args.get(0);
        CheckpointService service = of(args.job());
        return service.inTurn("Cannot save a checkpoint in " + request.folder, () -> {
            new JobSave(args.job(), request, service.folder(request.folder)).run((Long) args.get(1));
            return true;
        });
    });

    private static final RuntimeOperation RESTORE =
            RuntimeOperation.ofStatic(CheckpointService.class, "restore", args -> {
                Request request = (Request) args.get(0);
                CheckpointService service = of(args.job());
                return service.inTurn(
                        "Cannot restore a checkpoint from " + request.folder,
                        () -> new JobRestore(args.job(), request, service.folder(request.folder)).run());
            });

    /** Those of the saves and restores that this node's threads are in. */
    final Map<Long, Object> roots = new ConcurrentHashMap<>();

    private final Job job;
    private final ReentrantLock turn = new ReentrantLock(true);

    /** Guarded by the turn. */
    private final Map<Path, CheckpointFolder> folders = new HashMap<>();

    private CheckpointService(Job job) {
        this.job = job;
    }

    static CheckpointService of(Job job) {
        return OF_NODE.get(job);
    }

    public static void save(Job job, Path folder, Object root) throws IOException {
        long signal = CheckpointRequest.of(job).latest();
        Request request = request(job, folder, root.getClass().isHidden() ? Object.class : root.getClass());
        of(job).roots.put(request.root, root);
        try {
            call(SAVE, job, request, signal);
        } finally {
            of(job).roots.remove(request.root);
        }
    }

    /** Gives null if there never was a checkpoint. */
    public static @Nullable Object restore(Job job, Path folder, Class<?> type) throws IOException {
        Request request = request(job, folder, type);
        try {
            call(RESTORE, job, request);
            return of(job).roots.get(request.root);
        } finally {
            of(job).roots.remove(request.root);
        }
    }

    private static Request request(Job job, Path folder, Class<?> rootType) throws IOException {
        if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
            throw new IOException("A checkpoint needs a folder that all nodes see, and " + folder.toUri() + " is none");
        }
        boolean initializing = StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getMethodName)
                        .anyMatch(name -> name.equals("<clinit>") || name.equals(Companion.INITIALIZER)));
        if (initializing || Thread.currentThread() instanceof CheckpointThread) {
            throw new IOException(
                    "A checkpoint cannot be saved or restored in a static initializer or a serialization hook,"
                            + " since the nodes would wait for that to end. Do it in main.");
        }
        return new Request(
                folder.toAbsolutePath(), job.node(), RemoteObjectTable.of(job).newId(), rootType);
    }

    /** The failure comes as words, so that the exception has the caller's own stack. */
    private static void call(RuntimeOperation operation, Job job, Object... args) throws IOException {
        // The caller only parks, so it counts as blocked even if it is a virtual thread, and its interrupts stay with
        // it.
        Object outcome = job.node() == 0
                ? operation.callNode(job, 0, args)
                : CheckpointThread.call(() -> operation.askNode(job, 0, Object.class, args));
        if (outcome instanceof IOException failure) {
            throw new IOException(failure.getMessage(), failure.getCause());
        }
    }

    /** Gives the failure in place of throwing it. */
    private Object inTurn(String whatFailed, Callable<Boolean> work) {
        turn.lock();
        try {
            return CheckpointThread.call(work);
        } catch (IOException e) {
            return new IOException(whatFailed + ": " + CheckpointFolder.describe(e), e.getCause());
        } finally {
            showProgress(job, "");
            turn.unlock();
        }
    }

    private CheckpointFolder folder(Path path) {
        return folders.computeIfAbsent(path.normalize(), first -> new CheckpointFolder(path));
    }

    static void showProgress(Job job, String line) {
        if (TaskCounts.ON) {
            TaskCounts.of(job).checkpoint = line;
        }
    }

    static List<Integer> liveNodes(Job job) {
        return IntStream.range(0, job.nodeCount())
                .filter(node -> !job.isDead(node))
                .boxed()
                .toList();
    }

    /** Throws if one of the nodes that took part has died, since its share is then missing. */
    static void requireAlive(Job job, List<Integer> nodes) throws IOException {
        for (int node : nodes) {
            if (job.isDead(node)) {
                throw new IOException(Objects.requireNonNull(job.deadNodes().deathReasonOf(node)));
            }
        }
    }

    static IOException unseen(Job job, Path checkpoint) {
        return new IOException("node " + job.node() + " cannot see " + checkpoint
                + ". The folder must be on a file system that all hosts share, under the same name.");
    }
}
