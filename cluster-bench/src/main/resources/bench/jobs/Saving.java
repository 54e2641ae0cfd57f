import java.io.IOException;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import jp.lang.*;

/** Takes a folder, the megabytes of state, "plain" or "shared", and the turns; or no turns, to time a restore. Prints a figure a line. */
@SuppressWarnings("remote")
public class Saving {
    static final int ROW = 10_000;

    static remote class Half {
        double[][] rows;
        transient long heapBefore;

        void allocate(int count) {
            rows = new double[count][ROW];
            fill(rows, 0, count);
        }

        void fill(double[][] matrix, int from, int to) {
            SplittableRandom random = new SplittableRandom(from);
            for (int i = from; i < to; i++) {
                double[] row = matrix[i];
                for (int j = 0; j < ROW; j++) row[j] = random.nextDouble();
            }
        }

        /** The floor: as many bytes, from one buffer that needs no copying. */
        long writeRaw(Path file, long bytes) throws IOException {
            ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 19);
            for (SplittableRandom random = new SplittableRandom(1); buffer.hasRemaining(); ) buffer.putLong(random.nextLong());
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                for (long left = bytes; left > 0; ) left -= channel.write(buffer.clear().limit((int) Math.min(left, buffer.capacity())));
                channel.force(true);
            }
            return bytes;
        }

        void watchHeap() {
            System.gc();
            heap().forEach(MemoryPoolMXBean::resetPeakUsage);
            heapBefore = heapPeak();
        }

        /** The pools' peaks need not come at once, and include garbage, so this is an upper bound. */
        long heapGrowth() { return heapPeak() - heapBefore; }
    }

    static List<MemoryPoolMXBean> heap() {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getType() == MemoryType.HEAP).toList();
    }

    static long heapPeak() { return heap().stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum(); }

    static class State {
        Half[] halves = {/** @at 0 */ new Half(), /** @at 1 */ new Half()};
        @Shared double[][] matrix;
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        int rows = (int) (Long.parseLong(args[1]) * 1_000_000 / (ROW * Double.BYTES) / 2);
        long bytes = (long) rows * ROW * Double.BYTES;
        if (args.length < 4) {
            long start = System.nanoTime();
            Checkpoint.restore(folder, State.class).orElseThrow();
            System.out.println("restore " + (System.nanoTime() - start));
            return;
        }
        State state = new State();
        if (args[2].equals("shared")) state.matrix = new double[2 * rows][ROW];
        for (int node = 0; node < 2; node++) {
            if (state.matrix == null) state.halves[node].allocate(rows);
            else state.halves[node].fill(state.matrix, node * rows, (node + 1) * rows);
        }
        // Two turns warm up, and fill the folder, so that each timed save also drops an old checkpoint.
        for (int turn = -2; turn < Integer.parseInt(args[3]); turn++) {
            long start = System.nanoTime();
            Path far = folder.resolveSibling("raw-1"), near = folder.resolveSibling("raw-0");
            CompletableFuture<Long> other = Async.call(state.halves[1], half -> half.writeRaw(far, bytes));
            state.halves[0].writeRaw(near, bytes);
            other.get();
            long raw = System.nanoTime() - start;
            Files.delete(far);
            Files.delete(near);
            for (Half half : state.halves) half.watchHeap();
            start = System.nanoTime();
            Checkpoint.save(folder, state);
            long save = System.nanoTime() - start;
            long growth = Math.max(state.halves[0].heapGrowth(), state.halves[1].heapGrowth());
            if (turn >= 0) System.out.println("raw " + raw + "\nsave " + save + "\nheap " + 100.0 * growth / bytes);
        }
    }
}
