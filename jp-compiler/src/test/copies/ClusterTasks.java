import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import jp.lang.*;
import jp.sync.*;

/** Tasks are checked as arguments are, in a program that declares no remote class. */
class ClusterTasks {
    static class Options {
        static int scale = 1;
        static final int[] TABLE = {1, 2, 3};
        static final ExecutorService POOL = Cluster.newExecutor();
    }

    static class Counts {
        static int hits;
    }

    static class Filler implements Runnable {
        int value;

        @Override public void run() { value = 1; }
    }

    static class Walk implements Callable<double[]> {
        private final Random random;
        private final double[] position = new double[2];

        Walk(long seed) { random = new Random(seed); }

        @Override public double[] call() {
            for (int i = 0; i < 100; i++) position[i % 2] += random.nextDouble();
            return position;
        }
    }

    static class Sum extends RemoteTask<Long> {
        private final int[] data;
        private final int from, to;

        Sum(int[] data, int from, int to) { this.data = data; this.from = from; this.to = to; }

        @Override protected Long compute() {
            if (to - from == 1) return (long) data[from] * Options.TABLE[0];
            Sum left = new Sum(data, from, (from + to) / 2), right = new Sum(data, (from + to) / 2, to);
            left.fork();
            return right.compute() + left.join();
        }
    }

    static class MergeSort extends RemoteTask<int[]> {
        private final int[] data;

        MergeSort(int[] data) { this.data = data; }

        @Override protected int[] compute() {
            if (data.length < 100) {
                Arrays.sort(data);
                return data;
            }
            MergeSort left = new MergeSort(Arrays.copyOfRange(data, 0, data.length / 2));
            MergeSort right = new MergeSort(Arrays.copyOfRange(data, data.length / 2, data.length));
            invokeAll(left, right);
            int[] a = left.join(), b = right.join(), merged = new int[data.length];
            for (int i = 0, j = 0, k = 0; k < merged.length; k++) {
                merged[k] = j == b.length || (i < a.length && a[i] < b[j]) ? a[i++] : b[j++];
            }
            return merged;
        }
    }

    static class Search extends RemoteTask<List<String>> {
        private final List<Integer> path;

        Search(List<Integer> path) { this.path = path; }

        @Override protected List<String> compute() {
            List<String> found = new ArrayList<>();
            if (path.size() == 5) {
                found.add(path.toString());
                return found;
            }
            List<Search> children = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                List<Integer> longer = new ArrayList<>(path);
                longer.add(i);
                children.add(new Search(longer));
            }
            for (Search child : invokeAll(children)) found.addAll(child.join());
            return found;
        }
    }

    static class Doubling extends RemoteTask<Void> {
        private final int[] data;
        private final int from, to;

        Doubling(int[] data, int from, int to) { this.data = data; this.from = from; this.to = to; }

        @Override protected Void compute() {
            if (to - from == 1) {
                data[from] *= 2;
                return null;
            }
            Doubling left = new Doubling(data, from, (from + to) / 2);
            left.fork(); // error: RemoteTask.fork gets a copy of left
            new Doubling(data, (from + to) / 2, to).compute();
            return left.join();
        }
    }

    static class InField extends RemoteTask<Void> {
        long result;

        @Override protected Void compute() { result = 42; return null; }
    }

    static void correct(ExecutorService pool) throws Exception {
        int[] input = {3, 1, 2};
        List<Future<double[]>> walks = new ArrayList<>();
        for (int seed = 0; seed < 10; seed++) walks.add(pool.submit(new Walk(seed)));
        for (Future<double[]> walk : walks) {
            double[] position = walk.get();
            position[0] /= 2;
            System.out.println(position[0]);
        }
        List<Callable<Integer>> readers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int index = i;
            readers.add(() -> input[index] + Options.TABLE[index]);
        }
        for (Future<Integer> read : pool.invokeAll(readers)) System.out.println(read.get());
        input[0] = 7;
        System.out.println(pool.invokeAny(readers));

        SplittableRandom seeds = new SplittableRandom(1);
        List<Future<Double>> draws = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            long seed = seeds.nextLong();
            draws.add(pool.submit(() -> new SplittableRandom(seed).nextDouble()));
        }
        for (int i = 0; i < 10; i++) {
            SplittableRandom own = seeds.split();
            draws.add(pool.submit(() -> own.nextDouble()));
        }
        for (Future<Double> draw : draws) System.out.println(draw.get());

        RemoteCounter counter = new RemoteCounter();
        pool.submit(() -> pool.submit(() -> counter.incrementAndGet()).get()).get();
        pool.submit(() -> Options.POOL.submit(() -> 1).get()).get();
        Future<Integer> first = pool.submit(() -> 1);
        System.out.println(pool.submit(() -> first.get() + 1).get());
        List<Integer> gathered = new ArrayList<>();
        CompletableFuture.supplyAsync(() -> input[0], pool).thenAcceptAsync(gathered::add, pool).join();
        System.out.println(gathered);

        System.out.println(new Sum(input, 0, 3).invoke() + " " + new MergeSort(input.clone()).invoke()[0]);
        System.out.println(new Search(List.of()).invoke());
        List<int[]> rows = Cluster.map(List.of(1, 2), n -> new int[n]);
        rows.get(0)[0] = 1;
        System.out.println(Cluster.map(rows, row -> row[0] + input[0]));
        @Shared long[] squares = new long[10];
        Cluster.forEach(0, 10, i -> squares[i] = i * input[0]);
        System.out.println(squares[3]);
    }

    static void wrong(ExecutorService pool) throws Exception {
        int[] cells = new int[4];
        pool.submit(() -> cells[0] = 1).get(); // error: changes only a copy
        System.out.println(cells[0]);

        Filler filler = new Filler();
        pool.submit(filler).get(); // error: ExecutorService.submit gets a copy of filler
        System.out.println(filler.value);

        Filler wrapped = new Filler();
        pool.invokeAll(List.of(Executors.callable(wrapped))); // error: ExecutorService.invokeAll gets a copy
        System.out.println(wrapped.value);

        AtomicLong total = new AtomicLong();
        CompletableFuture.runAsync(() -> total.addAndGet(1), pool).join(); // error: changes only a copy
        System.out.println(total.get());

        List<String> names = new ArrayList<>();
        CompletionService<Boolean> service = new ExecutorCompletionService<>(pool);
        service.submit(() -> names.add("a")); // error: changes only a copy
        service.take();
        System.out.println(names);

        CountDownLatch latch = new CountDownLatch(1);
        pool.execute(() -> latch.countDown()); // error: copy
        latch.await();

        Random random = new Random(1);
        List<Callable<Double>> draws = new ArrayList<>();
        for (int i = 0; i < 10; i++) draws.add(() -> random.nextDouble());
        for (Future<Double> draw : pool.invokeAll(draws)) System.out.println(draw.get()); // error: copy

        long[] squares = new long[10];
        Cluster.forEach(0, 10, i -> squares[i] = i * i); // error: changes only a copy
        System.out.println(squares[3]);

        List<int[]> rows = List.of(new int[1], new int[1]);
        Cluster.map(rows, row -> row[0]++); // error: Cluster.map gets a copy of rows
        System.out.println(rows.get(0)[0]);

        Options.scale = 2;
        System.out.println(pool.submit(() -> Options.scale).get()); // error: each node has its own copy of Options.scale
        Cluster.forEach(0, 10, i -> Counts.hits++); // error: each node has its own copy of Counts.hits
        System.out.println(Counts.hits);

        int[] data = {1, 2};
        new Doubling(data, 0, 2).invoke();
        System.out.println(data[0]);

        InField task = new InField();
        task.fork().join(); // error: RemoteTask.fork gets a copy of task
        System.out.println(task.result);

        InField first = new InField(), second = new InField();
        RemoteTask.invokeAll(first, second); // error: RemoteTask.invokeAll gets a copy of second,
        System.out.println(second.result);

        boolean[] stop = {false};
        Future<?> spinner = pool.submit(() -> { // error: ExecutorService.submit keeps a copy of the lambda,
            while (!stop[0]) Thread.yield();
        });
        stop[0] = true;
        spinner.get();
    }

    static void local() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        int[] cells = new int[4];
        pool.submit(() -> cells[0] = 1).get();
        System.out.println(cells[0]);
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Cluster.newExecutor();
        correct(pool);
        wrong(Cluster.newRetryingExecutor());
        local();
    }
}
