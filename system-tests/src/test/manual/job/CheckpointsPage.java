package manual;

import java.nio.file.*;
import java.util.Comparator;
import java.util.stream.Stream;
import jp.lang.Checkpoint;

class CheckpointsPage {
    static class State {
        int step;

        void advance() { step++; }
    }

    static void run(Path folder, int steps) throws Exception {
        //> ../reference/checkpoints.md: state.step < steps
    }

    static void check() throws Exception {
        Path folder = Files.createTempDirectory("checkpoints");
        run(folder, 150);
        Check.equal(100, Checkpoint.restore(folder, State.class).orElseThrow().step);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
