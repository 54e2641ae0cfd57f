import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;
import jp.lang.Cluster;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteTask;

/** The same work on a job of two nodes with one core each, and on a ForkJoinPool of node 0, in turns. It prints nanoseconds. */
public class TaskLoads {
    static final ForkJoinPool TWO = new ForkJoinPool(2);
    static final ExecutorService CLUSTER = Cluster.newExecutor();

    static final int EMPTY_TASKS = 400_000;
    static final int IN_FLIGHT = 20_000;
    static final int UNEVEN_TASKS = 1000;

    /** So many steps take about a microsecond. */
    static final int STEPS = 400;

    static long mix(long x, long steps) {
        for (long i = 0; i < steps; i++) {
            x = (x ^ x >>> 31) * 0x9E3779B97F4A7C15L + 1;
            x ^= x >>> 29;
        }
        return x;
    }

    /** Gives the share of the tasks that the other node ran. */
    static double empty(ExecutorService pool) throws Exception {
        List<Future<Integer>> futures = new ArrayList<>();
        long elsewhere = 0;
        for (int i = 0; i < EMPTY_TASKS + IN_FLIGHT; i++) {
            if (i >= IN_FLIGHT) elsewhere += futures.set(i - IN_FLIGHT, null).get();
            if (i < EMPTY_TASKS) futures.add(pool.submit(DistributedRuntime::getMachineID));
        }
        return (double) elsewhere / EMPTY_TASKS;
    }

    /** With node 0's core taken, every task has to travel. */
    static void emptyElsewhere() throws Exception {
        Callable<Object> occupy = () -> {
            if (DistributedRuntime.getMachineID() == 0) Thread.sleep(600_000);
            return null;
        };
        Future<Object> occupant;
        do {
            Thread.sleep(5);
            occupant = CLUSTER.submit(occupy);
            Thread.sleep(5);
        } while (occupant.isDone());
        double share = empty(CLUSTER);
        occupant.cancel(true);
        if (share != 1) throw new AssertionError(share);
    }

    /** From 0 to 2 ms. */
    static long uneven(int i) {
        return mix(i, Math.floorMod(mix(i, 3), 2000) * STEPS);
    }

    static long uneven(ExecutorService pool) throws Exception {
        List<Future<Long>> futures = new ArrayList<>();
        for (int i = 0; i < UNEVEN_TASKS; i++) {
            int index = i;
            futures.add(pool.submit(() -> uneven(index)));
        }
        long sum = 0;
        for (Future<Long> future : futures) sum += future.get();
        return sum;
    }

    /** A vertex takes about 5 microseconds. It has 0 to 5 children, and 2 on average, so subtrees differ widely. */
    static int children(long hash, int depth) {
        int draw = Math.floorMod(hash, 10);
        return depth == 19 ? 0 : depth < 2 ? 2 : draw < 4 ? 0 : draw < 6 ? 2 : draw < 8 ? 3 : 5;
    }

    static final class LocalSearch extends RecursiveTask<Long> {
        final long id;
        final int depth;

        LocalSearch(long id, int depth) { this.id = id; this.depth = depth; }

        @Override protected Long compute() {
            long hash = mix(id, 5 * STEPS), count = 1;
            LocalSearch[] children = new LocalSearch[children(hash, depth)];
            for (int i = 0; i < children.length; i++) (children[i] = new LocalSearch(hash + i, depth + 1)).fork();
            for (int i = children.length - 1; i >= 0; i--) count += children[i].join();
            return count;
        }
    }

    static final class Search extends RemoteTask<Long> {
        final long id;
        final int depth;

        Search(long id, int depth) { this.id = id; this.depth = depth; }

        @Override protected Long compute() {
            long hash = mix(id, 5 * STEPS), count = 1;
            Search[] children = new Search[children(hash, depth)];
            for (int i = 0; i < children.length; i++) (children[i] = new Search(hash + i, depth + 1)).fork();
            for (int i = children.length - 1; i >= 0; i--) count += children[i].join();
            return count;
        }
    }

    static final class LocalFib extends RecursiveTask<Long> {
        final int n;

        LocalFib(int n) { this.n = n; }

        @Override protected Long compute() {
            if (n < 2) return (long) n;
            LocalFib left = new LocalFib(n - 1);
            left.fork();
            return new LocalFib(n - 2).compute() + left.join();
        }
    }

    static final class Fib extends RemoteTask<Long> {
        final int n;

        Fib(int n) { this.n = n; }

        @Override protected Long compute() {
            if (n < 2) return (long) n;
            Fib left = new Fib(n - 1);
            left.fork();
            return new Fib(n - 2).compute() + left.join();
        }
    }

    static Object time(boolean prints, String name, long operations, Callable<?> work) throws Exception {
        long start = System.nanoTime();
        Object result = work.call();
        if (prints) System.out.println(name + " " + (double) (System.nanoTime() - start) / operations);
        return result;
    }

    static void compare(boolean prints, String name, long operations, Callable<?> local, Callable<?> cluster) throws Exception {
        Object expected = time(prints, name + "-pool", operations, local);
        if (!expected.equals(time(prints, name, operations, cluster))) throw new AssertionError(name);
    }

    /** The arguments are the rounds, and the loads. */
    public static void main(String[] args) throws Exception {
        for (String load : List.of(args).subList(1, args.length)) {
            for (int round = -3; round < Integer.parseInt(args[0]); round++) {
                boolean prints = round >= 0;
                switch (load) {
                    case "empty" -> {
                        time(prints, "empty-pool", EMPTY_TASKS, () -> empty(TWO));
                        time(prints, "empty", EMPTY_TASKS, () -> empty(CLUSTER));
                        time(prints, "elsewhere", EMPTY_TASKS, () -> { emptyElsewhere(); return null; });
                    }
                    case "uneven" -> {
                        if (round < -1) {
                            // A round has too few tasks to get either pool's own code compiled.
                            empty(TWO);
                            empty(CLUSTER);
                            emptyElsewhere();
                        }
                        compare(prints, load, UNEVEN_TASKS, () -> uneven(TWO), () -> uneven(CLUSTER));
                    }
                    case "search" -> compare(prints, load, 1, () -> TWO.invoke(new LocalSearch(3, 0)), new Search(3, 0)::invoke);
                    default -> {
                        // On one node with one core nothing is stolen. The number is that of the forks.
                        ForkJoinPool one = new ForkJoinPool(1);
                        compare(prints, load, 5_702_886, () -> one.invoke(new LocalFib(33)), () -> new Fib(33).fork().join());
                        one.shutdown();
                    }
                }
            }
        }
    }
}
