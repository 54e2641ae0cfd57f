package jp.internal.checks;

/**
 * Interval arithmetic, by which the code before a loop finds the indices that the loop can use. A {@code long} holds the least and
 * the greatest value of an {@code int}. A result has every value that the JVM's operation can give, so an overflow gives {@link #ALL}.
 */
public final class Intervals {
    public static final long ALL = (long) Integer.MAX_VALUE << 32 | 1L << 31;

    private Intervals() {}

    public static long of(long low, long high) {
        return low == (int) low && high == (int) high ? high << 32 | (low & 0xffffffffL) : ALL;
    }

    public static long point(int value) {
        return (long) value << 32 | (value & 0xffffffffL);
    }

    public static long low(long interval) {
        return (int) interval;
    }

    public static long high(long interval) {
        return interval >> 32;
    }

    static boolean isPoint(long interval) {
        return low(interval) == high(interval);
    }

    private static long spanning(long a, long b, long c, long d) {
        return of(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    public static long union(long a, long b) {
        return of(Math.min(low(a), low(b)), Math.max(high(a), high(b)));
    }

    public static long add(long a, long b) {
        return of(low(a) + low(b), high(a) + high(b));
    }

    public static long subtract(long a, long b) {
        return of(low(a) - high(b), high(a) - low(b));
    }

    public static long multiply(long a, long b) {
        return spanning(low(a) * low(b), low(a) * high(b), high(a) * low(b), high(a) * high(b));
    }

    public static long divide(long a, long b) {
        return low(b) <= 0 ? ALL : spanning(low(a) / low(b), low(a) / high(b), high(a) / low(b), high(a) / high(b));
    }

    /** With {@link #remainderTail}, it has all remainders. Where a neighbour's index wraps around, the two lie far apart. */
    public static long remainderHead(long a, long b) {
        if (low(a) >= 0) {
            return modulusHead(a, b);
        }
        long most = Math.max(Math.abs(low(b)), Math.abs(high(b)));
        return of(-most + 1, Math.max(0, most - 1));
    }

    public static long remainderTail(long a, long b) {
        return low(a) >= 0 ? modulusTail(a, b) : remainderHead(a, b);
    }

    /** As {@link #remainderHead}, for {@code Math.floorMod}. */
    public static long modulusHead(long a, long b) {
        if (low(b) <= 0 || !isPoint(b)) {
            return low(b) <= 0 ? ALL : of(0, high(b) - 1);
        }
        long first = Math.floorMod(low(a), low(b));
        return of(first, Math.min(low(b) - 1, first + high(a) - low(a)));
    }

    public static long modulusTail(long a, long b) {
        long head = modulusHead(a, b);
        long rest = high(a) - low(a) - (high(head) - low(head));
        return low(b) <= 0 || !isPoint(b) || rest == 0 ? head : of(0, Math.min(rest, low(b)) - 1);
    }

    public static long shiftLeft(long a, long b) {
        return isPoint(b) ? of(low(a) << (b & 31), high(a) << (b & 31)) : ALL;
    }

    public static long shiftRight(long a, long b) {
        return isPoint(b) ? of(low(a) >> (b & 31), high(a) >> (b & 31)) : ALL;
    }

    public static long shiftRightUnsigned(long a, long b) {
        return low(a) >= 0 ? shiftRight(a, b) : ALL;
    }

    public static long and(long a, long b) {
        if (isPoint(a) && isPoint(b)) {
            return a & b;
        }
        if (low(b) < 0) {
            return low(a) < 0 ? ALL : of(0, high(a));
        }
        // A mask of low bits leaves small numbers as they are.
        boolean keeps = isPoint(b) && (low(b) & (low(b) + 1)) == 0 && low(a) >= 0 && high(a) <= low(b);
        return keeps ? a : of(0, high(b));
    }

    public static long or(long a, long b) {
        if (isPoint(a) && isPoint(b)) {
            return a | b;
        }
        return low(a) < 0 || low(b) < 0 ? ALL : of(Math.max(low(a), low(b)), high(a) + high(b));
    }

    public static long xor(long a, long b) {
        if (isPoint(a) && isPoint(b)) {
            return a ^ b;
        }
        return low(a) < 0 || low(b) < 0 ? ALL : of(Math.max(0, low(a) - high(b)), high(a) + high(b));
    }

    public static long min(long a, long b) {
        return of(Math.min(low(a), low(b)), Math.min(high(a), high(b)));
    }

    public static long max(long a, long b) {
        return of(Math.max(low(a), low(b)), Math.max(high(a), high(b)));
    }

    /** The values in a loop's body of a variable that is tested to be at most {@code last}. */
    public static long countUp(long first, long last, long step) {
        boolean wraps = low(step) < 0 || high(last) + high(step) > Integer.MAX_VALUE;
        return wraps ? ALL : of(low(first), Math.max(low(first), high(last)));
    }

    /** The same for one that is tested to be at least {@code last}. */
    public static long countDown(long first, long last, long step) {
        boolean wraps = high(step) > 0 || low(last) + low(step) < Integer.MIN_VALUE;
        return wraps ? ALL : of(Math.min(high(first), low(last)), high(first));
    }

    /** How many iterations can come before one in which a counter has these values. */
    public static long iterations(long counter, long step) {
        long least = low(step) > 0 ? low(step) : -high(step);
        return least <= 0 || counter == ALL ? ALL : of(0, (high(counter) - low(counter)) / least);
    }

    /** The number of a loop's iterations as an estimate of its work, so zero if it is not known. */
    public static long count(long iterations) {
        return iterations == ALL ? 0 : of(0, high(iterations) + 1);
    }

    /** The size of a step, as far as it leaves no gaps that are worth skipping. */
    public static long stride(long step) {
        return of(0, Math.min(LoopHooks.SPARSENESS, Math.max(high(step), -low(step))));
    }
}
