import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import jp.lang.*;
import jp.sync.*;

/** What the cluster's executors do beyond a JDK pool. It needs the counters of the profile. */
@SuppressWarnings("remote")
public class Spreading {
    static final ExecutorService STATIC_POOL = Cluster.newExecutor();

    static final class Table implements karmi.Immutable {
        final double[] values = new Random(1).doubles(100_000).toArray();
    }

    record Lookup(Table table, String text, int index) implements Callable<Double> {
        @Override public Double call() throws InterruptedException {
            Thread.sleep(1);
            return table.values[index] + text.charAt(index);
        }
    }

    static final class Holder implements Callable<Object> {
        final List<Object> helpers = new ArrayList<>(List.of(new Thread()));

        @Override public Object call() { return 1; }
    }

    static final class Unreadable implements Callable<Integer>, java.io.Serializable {
        private void readObject(java.io.ObjectInputStream in) throws java.io.IOException {
            if (DistributedRuntime.getMachineID() != 0) throw new java.io.IOException("not here");
        }

        @Override public Integer call() throws InterruptedException { return napOnNode(); }
    }

    static int napOnNode() throws InterruptedException {
        Thread.sleep(10);
        return DistributedRuntime.getMachineID();
    }

    static long fib(ExecutorService pool, int n) throws Exception {
        if (n < 2) return n;
        Future<Long> left = pool.submit(() -> fib(pool, n - 1)), right = pool.submit(() -> fib(pool, n - 2));
        return left.get() + right.get();
    }

    /** Runs the code once on each node, since every core has to hold one of these tasks. */
    static void onEachCore(ExecutorService pool, Callable<?> code) throws Exception {
        RemoteCounter arrived = new RemoteCounter();
        for (Future<Object> future : pool.invokeAll(Collections.<Callable<Object>>nCopies(Cluster.cores(), () -> {
            arrived.incrementAndGet();
            Checks.await(() -> arrived.get() == Cluster.cores());
            return code.call();
        }))) future.get();
    }

    static long bytesFrom(int node) {
        Traffic traffic = Traffic.of(node);
        return IntStream.range(0, DistributedRuntime.getMachineCnt()).mapToLong(traffic::bytesWith).sum();
    }

    public static void main(String[] args) throws Exception {
        int nodes = DistributedRuntime.getMachineCnt();
        ExecutorService pool = Cluster.newExecutor();
        Checks.scene("all nodes get tasks", () -> {
            Checks.same(nodes * Runtime.getRuntime().availableProcessors(), Cluster.cores());
            Set<Integer> used = new TreeSet<>();
            for (Future<Integer> future : pool.invokeAll(Collections.<Callable<Integer>>nCopies(20, Spreading::napOnNode))) used.add(future.get());
            Checks.same(nodes, used.size());
        });
        Checks.scene("a task is copied when it is submitted", () -> {
            int[] cell = {0};
            List<Future<int[]>> futures = new ArrayList<>();
            for (; cell[0] < 100; cell[0]++) futures.add(pool.submit(() -> { cell[0] *= 2; return cell; }));
            for (int i = 0; i < 100; i++) Checks.same(2 * i, futures.get(i).get()[0]);
        });
        Checks.scene("tasks that wait behind a long one are recalled", () -> {
            ExecutorContract.warmUp(pool);
            List<Future<String>> sleepers = new ExecutorContract.Sleeper().fill(pool);
            List<Future<Integer>> futures = new ArrayList<>();
            for (int i = 0; i < 60; i++) futures.add(pool.submit(() -> 1));
            sleepers.get(0).cancel(true);
            for (Future<Integer> future : futures) future.get();
            sleepers.forEach(future -> future.cancel(true));
        });
        Checks.scene("more tasks than cores meet", () -> {
            Runnable meeter = new ExecutorContract.Meeter(BarrierFactory.createBarrier(40));
            List<Future<?>> futures = new ArrayList<>();
            for (int i = 0; i < 40; i++) futures.add(pool.submit(meeter));
            for (Future<?> future : futures) future.get();
        });
        Checks.scene("tasks submit tasks", () -> {
            Checks.same(987L, fib(pool, 16));
            onEachCore(pool, () -> CompletableFuture.supplyAsync(() -> 1, pool).join());
            onEachCore(pool, () -> Cluster.map(List.of(1, 2, 3), n -> n));
        });
        Checks.scene("an executor is one for the job", () -> {
            ExecutorService passed = Cluster.newExecutor();
            ExecutorContract.Sleeper sleeper = new ExecutorContract.Sleeper();
            onEachCore(pool, () -> { passed.execute(sleeper::call); return null; });
            passed.shutdown();
            Checks.await(() -> sleeper.started().get() > 0);
            Checks.same(false, passed.isTerminated());
            passed.shutdownNow();
            Checks.same(true, passed.awaitTermination(60, TimeUnit.SECONDS));
            Checks.same(sleeper.started().get(), sleeper.interrupted().get());
            onEachCore(pool, () -> Checks.fails(RejectedExecutionException.class, () -> passed.submit(() -> 1)));

            RemoteCounter ran = new RemoteCounter();
            onEachCore(pool, () -> { STATIC_POOL.submit(() -> ran.addAndGet(1 + 0 * napOnNode())); return null; });
            STATIC_POOL.shutdown();
            STATIC_POOL.awaitTermination(60, TimeUnit.SECONDS);
            Checks.same((long) Cluster.cores(), ran.get());
            onEachCore(pool, () -> Checks.fails(RejectedExecutionException.class, () -> STATIC_POOL.submit(() -> 1)));
        });
        Checks.scene("a large immutable input travels once", () -> {
            Table table = new Table();
            String text = new Random(2).ints(500_000, '0', 'z').collect(StringBuilder::new, StringBuilder::appendCodePoint, (a, b) -> {}).toString();
            long before = bytesFrom(0);
            List<Future<Double>> futures = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                Lookup lookup = new Lookup(table, text, i);
                futures.add(i % 2 == 0 ? pool.submit(lookup) : pool.submit(() -> lookup.call()));
            }
            for (int i = 0; i < 100; i++) Checks.same(table.values[i] + text.charAt(i), futures.get(i).get());
            long bytes = bytesFrom(0) - before;
            Checks.holds(bytes >= 1_000_000L * (nodes - 1) && bytes <= 1_500_000L * (nodes - 1), bytes);
        });
        Checks.scene("what cannot be copied fails alone", () -> {
            Future<Object> bad = pool.submit(new Holder());
            Throwable error = Checks.fails(ExecutionException.class, bad::get).getCause();
            Checks.says(error, "RemoteError: The task Spreading$Holder has not run: task.helpers[0]: java.lang.Thread cannot be copied");
            Checks.same(false, ((RemoteError) error).mayHaveRun());
            Thread thread = Thread.currentThread();
            Checks.says(Checks.fails(RemoteError.class, () -> pool.execute(() -> thread.getName())), "A task from Spreading.main has not run", "Thread");
            Checks.says(Checks.fails(CompletionException.class, CompletableFuture.supplyAsync(thread::getName, pool)::join), "RemoteError");
            List<Callable<Object>> tasks = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                tasks.add(() -> new Holder());
                tasks.add(() -> napOnNode() * 0);
            }
            int i = 0;
            for (Future<Object> future : pool.invokeAll(tasks)) {
                if (i++ % 2 == 1) Checks.same(0, future.get());
                else Checks.says(Checks.fails(ExecutionException.class, future::get), "has run, but: result.helpers[0]: java.lang.Thread");
            }
            int failed = 0;
            for (Future<Integer> future : pool.invokeAll(Collections.nCopies(10, new Unreadable()))) {
                try {
                    Checks.same(0, future.get());
                } catch (ExecutionException e) {
                    Checks.says(e, "The task Spreading$Unreadable has not run", "not here");
                    failed++;
                }
            }
            Checks.same(nodes > 1, failed > 0);
        });
        Checks.scene("tasks use shared arrays", () -> {
            @Shared int[] cells = new int[200];
            for (int round = 0; round < 3; round++) {
                List<Callable<Integer>> tasks = new ArrayList<>();
                for (int i = 0; i < cells.length; i++) {
                    int index = i;
                    cells[i]++;
                    tasks.add(() -> cells[index] *= 2);
                }
                pool.invokeAll(tasks);
            }
            Checks.same(14 * cells.length, Arrays.stream(cells).sum());
        });
        Checks.scene("a thread dump shows tasks", () -> {
            List<Future<String>> sleepers = new ExecutorContract.Sleeper().fill(pool);
            String dump = DistributedRuntime.threadDump();
            Checks.holds(dump.split("jp-task", -1).length == 1 + Cluster.cores() && dump.contains("Sleeper.call"), dump);
            sleepers.forEach(future -> future.cancel(true));
        });
        // The job must wait for this, and not for the executor, which is never shut down.
        pool.submit(() -> { Thread.sleep(100); System.out.println("the job waits for its tasks"); return null; });
    }
}
