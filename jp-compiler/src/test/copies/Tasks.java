import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.*;
import jp.lang.RemoteThread;

/** Code that is shipped with its data. */
class Tasks {
    static class Adder implements Runnable {
        private final long[] sums;

        Adder(long[] sums) { this.sums = sums; }

        @Override public void run() { sums[0]++; }
    }

    static class Printer implements Runnable {
        private final long[] sums;
        private int runs;

        Printer(long[] sums) { this.sums = sums; }

        @Override public void run() { System.out.println(sums[0] + runs++); }
    }

    static remote class Pool {
        final List<String> log = new ArrayList<>();
        int[] cells = new int[1];
        int count;

        void execute(Runnable task) { task.run(); }

        int apply(IntSupplier function) { return function.getAsInt(); }

        void ownFields(Pool other) {
            other.execute(() -> { count++; cells[0]++; log.add("x"); });
            other.execute(new Runnable() { public void run() { cells[0]++; } });
            int[] alias = cells;
            other.execute(() -> alias[0]++); // error: copy
            count = cells[0];
        }

        void ownCall(int[] box) { execute(() -> box[0]++); }
    }

    static long named(long[] sums) {
        new RemoteThread(new Adder(sums)).start(); // error: copy
        return sums[0];
    }

    static long namedToAMethod(Pool pool, long[] sums) {
        Runnable task = new Adder(sums);
        pool.execute(task); // error: copy
        return sums[0];
    }

    static long onlyReads(Pool pool, long[] sums) {
        new RemoteThread(new Printer(sums)).start();
        pool.execute(new Printer(sums));
        return sums[0];
    }

    static void lambdas(Pool pool, int[] box, List<String> names, AtomicInteger hits, CountDownLatch done) {
        pool.execute(() -> box[0]++); // error: changes only a copy
        new RemoteThread(() -> names.add("x")); // error: copy
        new RemoteThread(names::clear); // error: copy
        pool.apply(hits::incrementAndGet); // error: copy
        pool.execute(() -> done.countDown()); // error: synchronizes on a copy
        pool.log.forEach(names::add); // error: copy
        Runnable stored = () -> bump(box);
        pool.execute(stored); // error: copy
        pool.execute(bumper(box)); // error: copy
        launch(() -> box[0] = 1);
        pool.execute(new Runnable() { public void run() { box[0]++; } }); // error: copy
    }

    static void bump(int[] box) { box[0]++; }

    static Runnable bumper(int[] box) { return () -> box[0]++; }

    static void launch(Runnable task) { new RemoteThread(task).start(); } // error: at Tasks.java:73 it changes only a copy

    int total;

    void ownField(Pool pool) {
        pool.execute(() -> total++); // error: copy
    }

    static void harmless(Pool pool, int[] box, List<String> names) {
        pool.apply(() -> box[0] + names.size());
        pool.apply(() -> { int[] mine = box.clone(); mine[0]++; return mine[0]; });
        pool.execute(() -> pool.count++);
        pool.execute(() -> pool.log.add("x"));
        pool.execute(new Runnable() { int runs; public void run() { runs++; } });
        new Thread(() -> box[0]++).start();
        names.forEach(name -> box[0]++);
    }
}
