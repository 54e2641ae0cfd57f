package jp.lang;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import jp.internal.checkpoint.CheckpointService;
import jp.internal.cluster.CheckpointRequest;
import jp.internal.cluster.Job;

/**
 * Saves a program's state in a folder that all nodes see, so that a later job can go on from there.
 *
 * <pre>{@code
 * State state = Checkpoint.restore(folder, State.class).orElseGet(State::new);
 * while (state.step < steps) {
 *     state.advance();
 *     if (state.step % 100 == 0 || Checkpoint.requested()) Checkpoint.save(folder, state);
 * }
 * }</pre>
 *
 * <p>No stack is saved. A remote thread comes back with its fields, and not started; a barrier or team comes back with nobody waiting.
 */
public final class Checkpoint {
    private Checkpoint() {}

    /**
     * Saves all that the root reaches, through remote objects and shared arrays too, with the static variables of remote classes and
     * the shared ones. It makes the folder, and keeps the last two checkpoints there. A crash at any moment leaves the last whole one.
     *
     * <p>It waits until the program's other threads are blocked or have ended, and holds them until it has read everything.
     *
     * @throws IOException with the cause, such as a full disk, a field that cannot be saved, a thread that keeps running, or another job
     *     that saves in the folder. The earlier checkpoints stay.
     */
    public static void save(Path folder, Object root) throws IOException {
        CheckpointService.save(
                Job.current(), Objects.requireNonNull(folder, "folder"), Objects.requireNonNull(root, "root"));
    }

    /**
     * Gives the root of the newest whole checkpoint, and sets the static variables that were saved with it. The job can have any
     * number of nodes. If it passes over a damaged checkpoint, it says so on standard error.
     *
     * @return empty if there never was a checkpoint
     * @throws IOException if none is whole, the root is of another type, a class has changed by more than new fields, or the serial
     *     filter rejects one
     */
    public static <T> Optional<T> restore(Path folder, Class<T> type) throws IOException {
        Object root = CheckpointService.restore(
                Job.current(), Objects.requireNonNull(folder, "folder"), Objects.requireNonNull(type, "type"));
        return Optional.ofNullable(type.cast(root));
    }

    /** Whether {@code SIGUSR1}, a scheduler's warning, has come since the last {@link #save}. It sends no message. */
    public static boolean requested() {
        return CheckpointRequest.of(Job.current()).isSet();
    }
}
