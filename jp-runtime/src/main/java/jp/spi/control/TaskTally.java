package jp.spi.control;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a node has counted for {@code --progress}, or the sum of several.
 *
 * @param announced the tasks and iterations that have been asked for
 * @param done those that have ended, here or for this node
 * @param forks the forked tasks that have ended, of which nobody knows how many will follow
 * @param checkpoint how far a save or restore has come, in words, or empty. Only node 0 has any.
 */
public record TaskTally(long announced, long done, long forks, long busyCores, long cores, String checkpoint) {
    public static final TaskTally NONE = new TaskTally(0, 0, 0, 0, 0);

    public TaskTally(long announced, long done, long forks, long busyCores, long cores) {
        this(announced, done, forks, busyCores, cores, "");
    }

    public static TaskTally of(List<String> texts) {
        long[] counts = texts.stream().limit(5).mapToLong(Long::parseLong).toArray();
        return new TaskTally(counts[0], counts[1], counts[2], counts[3], counts[4], texts.get(5));
    }

    public List<String> texts() {
        return Stream.of(announced, done, forks, busyCores, cores, checkpoint)
                .map(String::valueOf)
                .toList();
    }

    public TaskTally plus(TaskTally other) {
        return new TaskTally(
                announced + other.announced,
                done + other.done,
                forks + other.forks,
                busyCores + other.busyCores,
                cores + other.cores,
                checkpoint + other.checkpoint);
    }
}
