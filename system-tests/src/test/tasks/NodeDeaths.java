import java.util.*;
import java.util.concurrent.*;
import jp.lang.*;

/** Nodes die under tasks. The arguments are a scene and a seed. */
public class NodeDeaths {
    static remote class Pid {
        long get() { return ProcessHandle.current().pid(); }
    }

    static ProcessHandle processOf(int node) {
        Pid pid = /** @at node */ new Pid();
        return ProcessHandle.of(pid.get()).orElseThrow();
    }

    static void haltUnlessNodeZero() {
        if (DistributedRuntime.getMachineID() != 0) Runtime.getRuntime().halt(3);
    }

    record Square(long n) implements Callable<Long> {
        @Override public Long call() {
            if (n < 0) Runtime.getRuntime().halt(3);
            Checks.spin(200);
            return n * n;
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "sum" -> sum(new Random(Long.parseLong(args[1])));
            case "killer" -> killer();
            default -> once();
        }
    }

    static void sum(Random random) throws Exception {
        List<Integer> victims = new ArrayList<>(List.of(1, 2, 3));
        Collections.shuffle(victims, random);
        List<ProcessHandle> processes = List.of(processOf(victims.get(0)), processOf(victims.get(1)));
        List<Integer> moments = List.of(random.nextInt(1500), random.nextInt(1500));
        CompletionService<Long> service = new ExecutorCompletionService<>(Cluster.newRetryingExecutor());
        for (int i = 0; i < 4000; i++) service.submit(new Square(i));
        long sum = 0;
        for (int i = 0; i < 4000; i++) {
            for (int victim = 0; victim < 2; victim++) {
                if (moments.get(victim) == i) processes.get(victim).destroyForcibly();
            }
            sum += service.take().get();
        }
        Checks.await(() -> Cluster.cores() == 2 * Runtime.getRuntime().availableProcessors());
        System.out.println(sum);
    }

    static void killer() throws Exception {
        ExecutorService pool = Cluster.newRetryingExecutor();
        Future<Long> killer = pool.submit(new Square(-1));
        List<Future<Long>> others = new ArrayList<>();
        for (int i = 0; i < 1000; i++) others.add(pool.submit(new Square(i)));
        long sum = 0;
        for (Future<Long> other : others) sum += other.get();
        System.out.println(sum);
        System.out.println(Checks.fails(ExecutionException.class, killer::get).getCause());
    }

    static void once() throws Exception {
        ExecutorService pool = Cluster.newExecutor();
        System.out.println(Checks.fails(ExecutionException.class, () -> Spreading.onEachCore(pool, () -> {
            if (DistributedRuntime.getMachineID() == 1) Runtime.getRuntime().halt(3);
            return null;
        })).getCause());
        System.out.println(Checks.fails(RemoteError.class, () -> Cluster.forEach(0, Integer.MAX_VALUE, i -> haltUnlessNodeZero())));
        System.out.println(pool.submit(() -> 1).get() + " " + Cluster.map(List.of(1, 2, 3), n -> n));
    }
}
