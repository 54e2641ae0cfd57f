package jp.internal.checkpoint;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import jp.internal.checkpoint.CheckpointService.Request;
import jp.internal.checkpoint.pause.JobPause;
import jp.internal.checkpoint.store.CheckpointFolder;
import jp.internal.checkpoint.store.CheckpointManifest;
import jp.internal.cluster.Job;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import jp.internal.tree.NodeAnswer;
import org.jspecify.annotations.Nullable;

/** Leads one save, on node 0. The program's threads are held while the nodes read its state, and go on while that is forced to disk. */
final class JobSave {
    private final Job job;
    private final Request request;
    private final CheckpointFolder folder;
    private final List<Integer> nodes;

    JobSave(Job job, Request request, CheckpointFolder folder) {
        this.job = job;
        this.request = request;
        this.folder = folder;
        nodes = CheckpointService.liveNodes(job);
    }

    /** @param signal the number of the last request for a checkpoint that this one answers */
    void run(long signal) throws IOException {
        Path unfinished = folder.begin();
        boolean committed = false;
        try {
            ask(NodeSave.BEGIN, unfinished, nodes);
            try (JobPause pause = new JobPause(job)) {
                CheckpointService.showProgress(job, "saving a checkpoint: waiting for threads");
                pause.begin();
                writeState();
                pause.requireUndisturbed();
            }
            folder.commit(unfinished, finishParts());
            committed = true;
        } finally {
            Broadcast.gather(job, NodeSave.END, committed ? signal : 0L);
            if (!committed) {
                folder.discard(unfinished);
            }
        }
    }

    private List<@Nullable Object> ask(RuntimeOperation operation, Object... args) throws IOException {
        List<NodeAnswer> answers = Broadcast.gather(job, operation, args);
        CheckpointService.requireAlive(job, nodes);
        List<@Nullable Object> results = new ArrayList<>();
        answers.forEach(answer -> results.add(answer.get()));
        return results;
    }

    /** A node tells another what it has found before it is idle itself. So the work is done if two rounds find the same idle nodes. */
    private void writeState() throws IOException {
        Set<Class<?>> withStatics = new LinkedHashSet<>();
        for (Object classes : ask(NodeSave.PUBLISH)) {
            withStatics.addAll(List.of((Class<?>[]) Objects.requireNonNull(classes)));
        }
        NodeSave.START.callNode(job, request.caller(), request.root());
        NodeSave.of(job).addStatics(withStatics);
        for (long before = -1; ; ) {
            long tasks = 0;
            long bytes = 0;
            boolean idle = true;
            for (Object answer : ask(NodeSave.STATUS)) {
                NodeSave.Status status = (NodeSave.Status) Objects.requireNonNull(answer);
                tasks += status.tasks();
                bytes += status.bytes();
                idle &= status.idle();
            }
            CheckpointService.showProgress(job, "saving a checkpoint: " + CheckpointManifest.size(bytes) + " written");
            if (idle && tasks == before) {
                return;
            }
            before = idle ? tasks : -1;
        }
    }

    private CheckpointManifest finishParts() throws IOException {
        CheckpointService.showProgress(job, "saving a checkpoint: waiting for the disk");
        List<CheckpointManifest.Part> parts = new ArrayList<>();
        SortedMap<String, Long> classes = new TreeMap<>();
        long missing = NodeSave.of(job).sharedElementsFound();
        for (Object answer : ask(NodeSave.FINISH)) {
            NodeSave.Summary summary = (NodeSave.Summary) Objects.requireNonNull(answer);
            parts.add(summary.part());
            summary.classes().forEach((name, count) -> classes.merge(name, count, Long::sum));
            missing -= summary.sharedElements();
        }
        if (missing != 0) {
            throw new IOException(
                    job.deadNodes().any()
                            ? "a part of a shared array is lost. "
                                    + String.join(". ", job.deadNodes().all().values())
                            : "a shared array changed while it was being read");
        }
        return new CheckpointManifest(Instant.now(), request.rootType().getName(), parts, classes);
    }
}
