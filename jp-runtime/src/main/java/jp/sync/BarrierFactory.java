package jp.sync;

/** Makes barriers. */
public final class BarrierFactory {
    private BarrierFactory() {}

    /**
     * Makes a barrier, on this node, for a number of threads.
     *
     * @throws IllegalArgumentException if there is not at least one party
     */
    public static Barrier createBarrier(int parties) {
        if (parties < 1) {
            throw new IllegalArgumentException("A barrier needs at least 1 party, but got " + parties);
        }
        return new Barrier(parties);
    }
}
