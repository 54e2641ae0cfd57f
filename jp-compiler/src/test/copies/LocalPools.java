import java.util.concurrent.*;

/** A program that would leave all other nodes idle is told what to write. */
class LocalPools {
    static class One extends RecursiveTask<Integer> { // warning: works on one node only
        @Override protected Integer compute() { return 1; }
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4); // warning: works on one node only
        System.out.println(pool.submit(() -> new One().invoke()).get());
        pool.shutdown();
        Executors.newSingleThreadExecutor().shutdown();
    }
}
