package jp.launcher.internal.streams;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A thread that passes chunks from a source to a sink, until the source ends or either fails. */
abstract class ChunkCopier extends Thread {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Odd while the sink has a chunk. Only this thread writes it. */
    private volatile long steps;

    ChunkCopier() {
        super("streams");
        setDaemon(true);
    }

    /** Waits for the next chunk, which is {@link StreamChunk#END} after the last. */
    abstract StreamChunk take() throws IOException;

    abstract void give(StreamChunk chunk) throws IOException;

    /** @param complete whether the source came to its end */
    abstract void ended(boolean complete);

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // It has one writer.
    public final void run() {
        try {
            for (StreamChunk chunk = take(); chunk.stream() != StreamChunk.END; chunk = take()) {
                steps++;
                give(chunk);
                steps++;
            }
        } catch (IOException e) {
            ended(false);
            return;
        }
        ended(true);
    }

    /**
     * Waits until the copiers have passed on what a process left behind, for as long as their sinks take. A source that stays
     * open and silent, as a lost host's or one that the program's own child has inherited, gets only a second.
     */
    static void drain(List<ChunkCopier> copiers, BooleanSupplier hurried) throws InterruptedException {
        long before;
        do {
            before = stepsOf(copiers);
            long deadline = System.nanoTime() + QUIET_NANOS;
            for (ChunkCopier copier : copiers) {
                TimeUnit.NANOSECONDS.timedJoin(copier, deadline - System.nanoTime());
            }
        } while (!hurried.getAsBoolean() && areBusy(copiers, stepsOf(copiers) != before));
    }

    private static boolean areBusy(List<ChunkCopier> copiers, boolean moved) {
        return copiers.stream().anyMatch(copier -> copier.isAlive() && (moved || copier.steps % 2 == 1));
    }

    private static long stepsOf(List<ChunkCopier> copiers) {
        return copiers.stream().mapToLong(copier -> copier.steps).sum();
    }
}
