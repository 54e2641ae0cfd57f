import java.util.*;
import jp.lang.ReadOnly;

remote class ReadOnlyCandidates {
    static final int[] PRIMES = {2, 3};
    static final Map<String, Integer> SIZES = new HashMap<>();
    static final int[] COUNTS = new int[2];
    static final List<String> LOG = new ArrayList<>();
    static final int[] ON_NODE_ZERO = new int[2];
    static final int[] FROM_OUTSIDE = new int[2];
    static final int[] ONLY_STATIC_CODE = {1};
    static final java.util.concurrent.Semaphore TURNS = new java.util.concurrent.Semaphore(1);
    static final String NAME = String.valueOf(1);
    static int[] notFinal = {1};
    @ReadOnly static final int[] MARKED = {1};

    static { SIZES.put("a", 1); }

    int reads() {
        int n = PRIMES[0]; // warning: @ReadOnly
        return n + SIZES.get("a"); // warning: ReadOnlyCandidates.SIZES is not @ReadOnly
    }

    int others() {
        COUNTS[0]++;
        LOG.add(NAME);
        TURNS.release();
        return ON_NODE_ZERO[0] + FROM_OUTSIDE[0] + notFinal[0] + MARKED[0] + first();
    }

    static void reset() { int[] alias = ON_NODE_ZERO; alias[0] = 0; }

    static int first() { return ONLY_STATIC_CODE[0]; }

    static class Other {
        void change() { Arrays.fill(FROM_OUTSIDE, 1); }
    }
}
