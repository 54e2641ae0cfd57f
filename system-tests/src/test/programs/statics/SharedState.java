// oracle: java
import java.util.*;
import java.util.function.*;

/** Static variables exist once, however they are reached: by name, path, instance, lambda or nested class. */
public class SharedState {
    static remote class Counter {
        static long total;
        static String trail = "";
        static final int[] BINS = new int[3];
        static final Map<String, Integer> SEEN = new TreeMap<>();
        static final Counter FIRST = new Counter();
        static Counter last;
        private static int ids;
        final int id = ++ids;

        static synchronized void add(int n) { total += n; }
        static long viaHelper() { return helper() + 1; }
        private static long helper() { return total; }
        static long viaLambda() { LongSupplier s = () -> total; return s.getAsLong(); }
        static long viaReference() { LongSupplier s = Counter::helper; return s.getAsLong(); }
        static long viaAnonymous() { return new Object() { long get() { return total; } }.get(); }
        static <T> T note(T value) { trail += value; return value; }
        static int even(int n) { return n == 0 ? ids : odd(n - 1); }
        static int odd(int n) { return even(n - 1); }

        static class Nested { static void bump() { total++; BINS[0]++; } }

        void work(String key) {
            total += 100;
            this.total++;
            BINS[id % 3] += id;
            SEEN.merge(key, 1, Integer::sum);
            last = this;
            Nested.bump();
            IntConsumer adder = Counter::add;
            adder.accept(1000);
            List.of(1, 2).forEach(n -> trail += n);
            System.out.println(viaHelper() + " " + viaLambda() + " " + viaReference() + " " + viaAnonymous() + " " + note(key).length()
                    + " " + odd(3) + " " + FIRST.id + " " + (last == this));
        }
    }

    static class Heir extends Counter {
        static long doubled() { return total *= 2; }
        long go() { return doubled(); }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int node = 0; node < 3; node++) /** @at node */ new Counter().work(node == 1 ? "b" : "a");
        System.out.println(/** @at 1 */ new Heir().go() + " " + Heir.trail + Arrays.toString(Counter.BINS) + Counter.SEEN + Counter.last.id);
        Arrays.fill(Counter.BINS, 1);
        Counter.last.last.BINS[2]--;
        System.out.println(Arrays.toString(Counter.BINS));
    }
}
