package primes;

import java.util.stream.IntStream;
import jp.lang.DistributedRuntime;

/** Counts primes on the node where it lives. */
public remote class Counter {
    private final int from;
    private final int to;

    /** Takes the numbers that are at least {@code from}, and below {@code to}. */
    public Counter(int from, int to) {
        this.from = from;
        this.to = to;
    }

    public long count() {
        return IntStream.range(from, to).filter(Counter::isPrime).count();
    }

    public String describe() {
        return "node " + DistributedRuntime.getMachineID() + " takes " + from + " to " + to;
    }

    private static boolean isPrime(int number) {
        return number > 1 && IntStream.rangeClosed(2, (int) Math.sqrt(number)).noneMatch(factor -> number % factor == 0);
    }
}
