import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jp.lang.Checkpoint;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;
import kernel.Command;
import kernel.Grid;
import kernel.Plate;

/**
 * A stencil solver with halo exchange. Each node owns a strip of the plate, and sends its edge rows to its neighbours at
 * every step. A strip waits only for those two, so there is no barrier, unless there are checkpoints to take.
 */
public class Heat {
    static final String USAGE = Plate.USAGE + """
              --checkpoint DIR resumes from there, and saves there; after SIGUSR1 it saves and ends with status 75
              --every N        steps between checkpoints (default 500)
            """;

    /** What a checkpoint holds. Only with checkpoints is there a barrier, where the strips meet main after each step. */
    record Run(Plate plate, Strip[] strips, Barrier pause) {}

    public static void main(String[] args) throws Exception {
        Command command = new Command(args, USAGE);
        Plate plate = Plate.of(command);
        Path folder = command.text("--checkpoint").map(Path::of).orElse(null);
        int every = command.number("--every", 500, 1, Integer.MAX_VALUE);
        try {
            command.solve(plate, () -> solve(folder == null ? begin(plate, false) : resume(plate, folder), folder, every));
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    static Run begin(Plate plate, boolean pauses) {
        Strip[] strips = new Strip[Math.min(plate.size(), DistributedRuntime.getMachineCnt())];
        Barrier pause = pauses ? BarrierFactory.createBarrier(strips.length + 1) : null;
        for (int i = 0; i < strips.length; i++) {
            strips[i] = /** @at i */ new Strip(plate, i, strips.length, pause);
            if (i > 0) {
                strips[i].above = strips[i - 1];
                strips[i - 1].below = strips[i];
            }
        }
        return new Run(plate, strips, pause);
    }

    static Run resume(Plate plate, Path folder) throws IOException {
        Run run = Checkpoint.restore(folder, Run.class).orElse(null);
        if (run == null) return begin(plate, true);
        if (!run.plate().equals(plate)) {
            throw new IOException(folder + " is for --size " + run.plate().size() + " --steps " + run.plate().steps());
        }
        System.out.println("Resuming after step " + run.strips()[0].step + ".");
        return run;
    }

    static double[][] solve(Run run, Path folder, int every) throws InterruptedException, IOException {
        int step = run.strips()[0].step;
        for (Strip strip : run.strips()) {
            strip.start();
        }
        while (folder != null && step++ < run.plate().steps()) {
            run.pause().sync();
            boolean stop = Checkpoint.requested();
            if (stop || step % every == 0) Checkpoint.save(folder, run);
            if (stop) {
                System.out.println("Stopping after step " + step + ".");
                System.exit(75);
            }
            run.pause().sync();
        }
        List<double[]> rows = new ArrayList<>();
        for (Strip strip : run.strips()) {
            strip.join();
            Collections.addAll(rows, strip.grid.rows());
        }
        return rows.toArray(double[][]::new);
    }

    /** One node's part of the plate, and the thread that works on it. */
    static remote class Strip extends RemoteThread {
        final BlockingQueue<double[]> fromAbove = new LinkedBlockingQueue<>();
        final BlockingQueue<double[]> fromBelow = new LinkedBlockingQueue<>();
        final Grid grid;
        final int steps;
        final Barrier pause;
        int step;
        Strip above;
        Strip below;

        Strip(Plate plate, int part, int parts, Barrier pause) {
            this.pause = pause;
            grid = new Grid(plate, part, parts);
            steps = plate.steps();
        }

        @Override
        public void run() {
            int last = grid.height;
            try {
                while (step < steps) {
                    // Each add runs on the neighbour's node, with a copy of the row.
                    if (above != null) above.fromBelow.add(grid.now[1]);
                    if (below != null) below.fromAbove.add(grid.now[last]);
                    // The inner rows need no halo, so a neighbour that is late has until they are done.
                    grid.compute(2, last - 1);
                    if (above != null) grid.now[0] = fromAbove.take();
                    if (below != null) grid.now[last + 1] = fromBelow.take();
                    grid.compute(1, 1);
                    grid.compute(last, last);
                    grid.advance();
                    step++;
                    if (pause != null) {
                        pause.sync();
                        // Here main may save. No stack is saved, so a strip that is restored goes by its field step.
                        pause.sync();
                    }
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
