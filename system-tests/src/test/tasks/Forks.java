import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import jp.lang.*;
import jp.sync.*;

/** Fork, join and parallel loops. It needs the counters of the profile. */
@SuppressWarnings("remote")
public class Forks {
    /** Gives the nodes on which its leaves ran. */
    static final class Tree extends RemoteTask<Set<Integer>> {
        final int depth;
        final Spreading.Table table;

        Tree(int depth, Spreading.Table table) { this.depth = depth; this.table = table; }

        @Override protected Set<Integer> compute() {
            if (depth == 0) {
                Checks.spin(500);
                return new TreeSet<>(Set.of(DistributedRuntime.getMachineID()));
            }
            Tree left = new Tree(depth - 1, table), right = new Tree(depth - 1, table);
            invokeAll(left, right);
            left.join().addAll(right.join());
            return left.join();
        }
    }

    static final class Fib extends RemoteTask<Long> {
        final int n;

        Fib(int n) { this.n = n; }

        @Override protected Long compute() {
            if (n < 2) return (long) n;
            RemoteTask<Long> left = new Fib(n - 1).fork();
            return new Fib(n - 2).compute() + left.join();
        }
    }

    static final class Of<V> extends RemoteTask<V> {
        final java.util.function.Supplier<V> code;

        Of(java.util.function.Supplier<V> code) { this.code = code; }

        @Override protected V compute() { return code.get(); }
    }

    static final class Scratch implements java.util.function.Function<Integer, String> {
        String owner;

        @Override public String apply(Integer item) {
            String thread = DistributedRuntime.getMachineID() + Thread.currentThread().getName();
            boolean first = owner == null;
            owner = first ? thread : owner;
            Checks.same(owner, thread);
            Checks.spin(100);
            return first ? thread : null;
        }
    }

    static long trips() {
        Traffic here = Traffic.of(0);
        return IntStream.range(0, DistributedRuntime.getMachineCnt()).mapToLong(here::roundTripsTo).sum();
    }

    public static void main(String[] args) throws Exception {
        int nodes = DistributedRuntime.getMachineCnt();
        Checks.scene("all nodes steal, and a large input reaches each at most twice", () -> {
            Spreading.Table table = new Spreading.Table();
            Set<Integer> used = new TreeSet<>();
            for (int round = 0; round < 3 || used.size() < nodes; round++) used.addAll(new Tree(7, table).invoke());
            long bytes = IntStream.range(0, nodes).mapToLong(Spreading::bytesFrom).sum();
            Checks.holds(bytes <= 2 * 900_000L * (nodes - 1), bytes);
        });
        Checks.scene("small tasks add up", () -> Checks.same(196418L, new Fib(27).invoke()));
        Checks.scene("a fork copies, and a join throws the exception itself", () -> {
            int[] cell = {0};
            List<Of<Integer>> tasks = new ArrayList<>();
            for (; cell[0] < 200; cell[0]++) {
                tasks.add(new Of<>(() -> { Checks.spin(200); return 100 / (cell[0] % 10); }));
                tasks.get(cell[0]).fork();
            }
            for (int i = 0; i < 200; i++) {
                Of<Integer> task = tasks.get(i);
                if (i % 10 != 0) {
                    Checks.same(100 / (i % 10), task.get());
                    Checks.same(null, task.getException());
                } else {
                    Throwable thrown = Checks.fails(ArithmeticException.class, task::join);
                    Checks.same(thrown, Checks.fails(ExecutionException.class, task::get).getCause());
                    Checks.same(thrown, task.getException());
                }
            }
        });
        Checks.scene("misuse is named", () -> {
            Checks.says(Checks.fails(IllegalStateException.class, new Fib(1)::join), "has not been forked");
            Thread thread = Thread.currentThread();
            Checks.says(Checks.fails(RemoteError.class, new Of<>(thread::getName).fork()::join), "The task Forks$Of has not run: task.code");
            Checks.says(Checks.fails(RemoteError.class, new Of<>(Spreading.Holder::new).fork()::join), "has run, but: result.helpers[0]");
            Checks.says(Checks.fails(RemoteError.class, () -> Cluster.forEach(0, 9, i -> thread.getName())), "has not run");
            Checks.says(Checks.fails(RemoteError.class, () -> Cluster.map(List.of(1, thread), item -> 1)), "items[1]: java.lang.Thread");
            Fib cancelled = new Fib(3);
            Checks.same(true, cancelled.cancel(true));
            Checks.fails(CancellationException.class, cancelled::invoke);
            RemoteLatch latch = new RemoteLatch(1);
            RemoteTask<Object> waiting = new Of<>(() -> { while (latch.getCount() > 0) Checks.spin(100); return null; }).fork();
            Checks.fails(TimeoutException.class, () -> waiting.get(5, TimeUnit.MILLISECONDS));
            latch.countDown();
            waiting.join();
        });
        Checks.scene("a loop runs each index once", () -> {
            for (int[] range : new int[][] {{0, 5000}, {-3, 4}, {Integer.MAX_VALUE - 7, Integer.MAX_VALUE}, {Integer.MIN_VALUE, Integer.MIN_VALUE + 1}}) {
                @Shared int[] runs = new int[range[1] - range[0]];
                int from = range[0];
                Cluster.forEach(from, range[1], i -> { Checks.spin(10); runs[i - from]++; });
                Checks.holds(Arrays.stream(runs).allMatch(count -> count == 1), Arrays.toString(runs));
            }
            Cluster.forEach(5, 5, i -> Checks.holds(false, i));
            Cluster.forEach(6, 5, i -> Checks.holds(false, i));
        });
        Checks.scene("map keeps the order, and loops nest", () -> {
            List<Integer> items = IntStream.range(0, 3000).boxed().toList();
            Checks.same(items.stream().map(n -> n % 7 == 0 ? null : "#" + n).toList(),
                    Cluster.map(new LinkedList<>(items), n -> { Checks.spin(20); return n % 7 == 0 ? null : "#" + n; }));
            Checks.same(List.of(), Cluster.map(List.of(), n -> n));
            Checks.same(Collections.nCopies(20, List.of(2, 4, 4950)), Cluster.map(items.subList(0, 20), outer ->
                    Cluster.map(List.of(1, 2, 100), n -> n < 100 ? 2 * n : IntStream.range(0, n).parallel().sum())));
        });
        Checks.scene("each thread has one copy of the body", () -> {
            List<String> firsts = Cluster.map(Collections.nCopies(2000, 0), new Scratch());
            firsts.removeIf(Objects::isNull);
            Checks.same(firsts.size(), Set.copyOf(firsts).size());
        });
        Checks.scene("a failure stops the loop", () -> {
            RemoteCounter ran = new RemoteCounter();
            Checks.says(Checks.fails(IllegalStateException.class, () -> Cluster.forEach(0, Integer.MAX_VALUE, i -> {
                if (ran.incrementAndGet() == 300) throw new IllegalStateException("enough");
            })), "enough");
            long atTheEnd = ran.get();
            Cluster.forEach(0, 100, i -> Checks.spin(100));
            Checks.same(atTheEnd, ran.get());
        });
        Checks.scene("an idle job is silent", () -> {
            Cluster.newExecutor().invokeAll(Collections.nCopies(100, () -> 1));
            Checks.await(() -> {
                long before = trips();
                java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
                return trips() == before;
            });
            // None of these may wake by itself.
            Checks.await(() -> Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().matches("jp-(task|fork-balancer).*"))
                    .allMatch(thread -> thread.getState() == Thread.State.WAITING));
        });
    }
}
