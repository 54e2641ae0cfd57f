package karmi.transport.udp.internal.security;

/** Lets each datagram's number pass once. One that is too far behind the highest counts as lost. */
final class ReplayWindow {
    /** More than the datagrams of a full window at an MTU of 1500. */
    static final int SIZE = 1024;

    /** A ring with a bit for each of the latest numbers. */
    private final long[] seen = new long[SIZE / Long.SIZE];

    private final long floor;
    private long highest;

    /** No number up to this one passes. */
    ReplayWindow(long floor) {
        this.floor = floor;
        this.highest = floor;
    }

    boolean pass(long number) {
        if (number <= floor || number <= highest - SIZE) {
            return false;
        }
        for (long ahead = Math.min(number - highest, SIZE); ahead > 0; ahead--) {
            long reused = number - ahead + 1;
            seen[word(reused)] &= ~(1L << reused);
        }
        highest = Math.max(highest, number);
        long before = seen[word(number)];
        seen[word(number)] = before | 1L << number;
        return (before & 1L << number) == 0;
    }

    private static int word(long number) {
        return (int) (number % SIZE / Long.SIZE);
    }
}
