// oracle: java
import java.math.BigInteger;
import java.util.*;

/** Static finals of every kind are computed once and read alike on every node. */
public class Finals {
    enum Level { LOW, HIGH }
    record Limits(int low, String name) {}
    interface Defaults { int SIZE = 3; }

    static remote class Config implements Defaults {
        static int draws;
        static final long SEED = draw(), OTHER = SEED + draw();
        static final int SWITCHED = SIZE * 2;
        static final double HALF;
        static final String NOTHING = null;
        static final Level LEVEL = Level.valueOf("HIGH");
        static final Limits LIMITS = new Limits((int) draw(), "l");
        static final BigInteger BIG = BigInteger.TEN.pow(20);
        static final Config ONE = /** @at 2 */ new Config();
        static final Config[] ALL = {ONE, new Config()};
        static final List<String> NAMES = List.of("a", "b");
        static final Object ANY = new StringBuilder("any");
        static volatile boolean ready;
        static char[] letters = {'a'}, more[] = {letters};
        final long seenInConstructor = SEED + (LEVEL == null ? -100 : 0) + (ONE == null ? 0 : 10);

        static {
            double half = 1;
            for (int i = 0; i < 1; i++) half /= 2;
            try { HALF = half; } finally { ready = true; }
        }

        static long draw() { return ++draws; }

        @SuppressWarnings("remote")
        String read() {
            switch (6) { case SWITCHED: more[0][0]++; }
            ((StringBuilder) ANY).append('!');
            return SEED + " " + OTHER + " " + HALF + NOTHING + (LEVEL == Level.HIGH) + LIMITS + BIG + (ALL[0] == ONE) + NAMES.get(1) + NAMES.size()
                    + ANY + ready + letters[0] + draws + " " + ONE.seenInConstructor + " " + ALL[1].seenInConstructor;
        }
    }

    public static void main(String[] args) {
        for (int node = 1; node < 4; node++) System.out.println(/** @at node */ new Config().read());
    }
}
