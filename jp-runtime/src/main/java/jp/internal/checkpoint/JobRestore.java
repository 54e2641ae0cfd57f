package jp.internal.checkpoint;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jp.internal.checkpoint.CheckpointService.Request;
import jp.internal.checkpoint.store.CheckpointFolder;
import jp.internal.checkpoint.store.CheckpointManifest;
import jp.internal.checkpoint.store.DamagedCheckpointException;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tasks.TaskCounts;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;

/** Leads one restore, on node 0. Every byte is checked before any is believed, so damage changes nothing in the job. */
final class JobRestore {
    private static final long PROGRESS_NANOS = 200_000_000;

    private final Job job;
    private final Request request;
    private final CheckpointFolder folder;
    private final List<Integer> nodes;

    JobRestore(Job job, Request request, CheckpointFolder folder) {
        this.job = job;
        this.request = request;
        this.folder = folder;
        nodes = CheckpointService.liveNodes(job);
    }

    /** Returns false if there never was a checkpoint. */
    boolean run() throws IOException {
        List<Path> checkpoints = folder.checkpoints();
        List<String> damage = new ArrayList<>();
        for (Path checkpoint : checkpoints) {
            try {
                CheckpointManifest manifest = CheckpointManifest.read(checkpoint);
                ask(NodeRestore.BEGIN, request, checkpoint, manifest.parts(), nodes);
                withProgress("checking a checkpoint", manifest, NodeRestore.VERIFY);
                if (!damage.isEmpty() || !folder.unfinished().isEmpty()) {
                    warn((damage.isEmpty() ? "the last save did not end" : String.join("; ", damage)) + ". Restoring "
                            + checkpoint.getFileName() + " of " + manifest.time() + ".");
                }
                restore(manifest);
                folder.restored(checkpoints, damage.size());
                return true;
            } catch (DamagedCheckpointException e) {
                damage.add(checkpoint.getFileName() + " is damaged: " + e.getMessage());
            } finally {
                Broadcast.gather(job, NodeRestore.END);
            }
        }
        if (!damage.isEmpty()) {
            throw new IOException("none is whole. " + String.join("; ", damage) + ". To start afresh, delete them.");
        }
        if (!folder.unfinished().isEmpty()) {
            warn("the first save did not end, so there is no checkpoint to restore.");
        }
        folder.restored(checkpoints, 0);
        return false;
    }

    private void warn(String text) {
        System.err.println("javaparty: In " + request.folder() + ", " + text);
    }

    private void restore(CheckpointManifest manifest) throws IOException {
        try {
            Object existing = NodeRestore.of(job).prepare(manifest.root());
            withProgress("restoring a checkpoint", manifest, NodeRestore.LOAD, existing);
            ask(NodeRestore.LINK);
            ask(NodeRestore.COMPLETE);
            ask(NodeRestore.FINISH);
            ask(NodeRestore.HAND_OVER);
        } catch (DamagedCheckpointException e) {
            // Static variables may have been set, so an earlier checkpoint could no longer be restored as it was.
            throw new IOException("it matches its checksums, but " + e.getMessage(), e);
        } catch (ReflectiveOperationException e) {
            throw CheckpointThread.asIoException(e);
        }
    }

    private void ask(RuntimeOperation operation, Object... args) throws IOException {
        List<NodeAnswer> answers = Broadcast.gather(job, operation, args);
        CheckpointService.requireAlive(job, nodes);
        answers.forEach(NodeAnswer::get);
    }

    private void withProgress(String activity, CheckpointManifest manifest, RuntimeOperation operation, Object... args)
            throws IOException {
        AtomicBoolean over = new AtomicBoolean();
        Thread reporter = new JobThread("jp-checkpoint-progress") {
            @Override
            public void run() {
                for (long bytes = 0; show(bytes); bytes = bytesRead()) {
                    LockSupport.parkNanos(PROGRESS_NANOS);
                }
            }

            private boolean show(long bytes) {
                synchronized (over) {
                    if (!over.get()) {
                        CheckpointService.showProgress(
                                job,
                                activity + ": "
                                        + CheckpointManifest.size(Math.min(bytes, manifest.bytes())) + " of "
                                        + CheckpointManifest.size(manifest.bytes()));
                    }
                    return !over.get();
                }
            }
        };
        if (TaskCounts.ON) {
            reporter.start();
        }
        try {
            ask(operation, args);
        } finally {
            synchronized (over) {
                over.set(true);
            }
        }
    }

    private long bytesRead() {
        return Broadcast.gather(job, NodeRestore.BYTES_READ).stream()
                .mapToLong(answer -> (Long) Objects.requireNonNullElse(answer.result(), 0L))
                .sum();
    }
}
