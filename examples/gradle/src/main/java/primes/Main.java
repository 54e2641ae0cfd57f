package primes;

import java.util.ArrayList;
import java.util.List;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Counts the primes below 100,000, with one counter on each node. */
public class Main {
    private static final int LIMIT = 100_000;

    public static void main(String[] args) {
        int nodes = DistributedRuntime.getMachineCnt();
        List<Counter> counters = new ArrayList<>();
        for (int node = 0; node < nodes; node++) {
            Counter counter = /** @at node */ new Counter(LIMIT * node / nodes, LIMIT * (node + 1) / nodes);
            System.out.println(counter.describe());
            counters.add(counter);
        }
        System.out.println(Async.reduce(counters, Counter::count, 0L, Long::sum).join() + " primes");
    }
}
