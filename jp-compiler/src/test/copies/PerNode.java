import java.util.*;
import java.util.concurrent.*;
import jp.lang.ReadOnly;

/** What each node has for itself, beyond the static variables that a program assigns. */
class PerNode {
    static final String ID = UUID.randomUUID().toString();
    static final long START = System.nanoTime();
    static final long LIMIT = START + 1000;
    static final int[] NOISE = new Random().ints(4).toArray();
    static final int[] SEEDED = new Random(1).ints(4).toArray();
    static final int THREADS = Runtime.getRuntime().availableProcessors();
    static final long ONLY_FOR_MAIN = System.currentTimeMillis();
    static boolean verbose;

    static final ThreadLocal<String> USER = new ThreadLocal<>();
    static final ThreadLocal<String> UNDER_WAY = new ThreadLocal<>();
    static final ThreadLocal<Random> DICE = ThreadLocal.withInitial(Random::new);
    static final InheritableThreadLocal<String> JOB = new InheritableThreadLocal<>();

    static void neverCalled() { verbose = true; }

    static class Banner {
        static { System.out.println("loaded"); } // error: each node that uses Banner runs its static initializer

        static int twice(int n) { return 2 * n; }
    }

    static class Crc {
        static int[] table;
        static int[] counts;

        static int[] table() {
            if (table == null) {
                table = new int[256];
                for (int i = 0; i < 256; i++) table[i] = i * i;
            }
            return table;
        }

        static int[] counts() {
            if (counts == null) counts = new int[1]; // error: own copy of Crc.counts
            return counts;
        }
    }

    static class Registry {
        static final List<String> NAMES = new ArrayList<>();
        static int level;
    }

    static class Plugin {
        static { Registry.NAMES.add("plugin"); }
    }

    static class Bank {
        static synchronized void transfer(Worker from, Worker to) { to.n += from.n--; } // error: Bank.class

        static synchronized int pure(int n) { return n + 1; }
    }

    static remote class Tables {
        @ReadOnly static final Vector<Integer> RESULTS = new Vector<>();
        @ReadOnly static final int[][] SQUARES = new int[2][2];
        @ReadOnly static final int[] PRIMES = {2, 3};

        static { SQUARES[1][1] = 1; }
    }

    static remote class Worker extends Thread {
        long n;

        void varying() {
            n = ID.length(); // error: can get a different value for it at PerNode.java:7
            n = LIMIT; // error: PerNode.java:8
            n = NOISE[0]; // error: different value
            n = THREADS; // error: different value
            n = SEEDED[0] + Banner.twice(1) + Bank.pure(verbose ? 1 : 0);
            Bank.transfer(this, this);
        }

        void lateAndReflective() {
            n = Crc.table()[1] + Crc.counts()[0]++;
            n = Registry.NAMES.size(); // error: own copy of Registry.NAMES
            n = Registry.level; // error: own copy of Registry.level
        }

        void readOnly() {
            Tables.RESULTS.addElement(Tables.PRIMES[0]); // error: Tables.RESULTS is @ReadOnly
            int[] row = Tables.SQUARES[0];
            row[0] = 1; // error: Tables.SQUARES is @ReadOnly
        }

        void input() throws java.io.IOException {
            n = System.in.read();
            n = new java.io.FileInputStream("/dev/stdin").read(); // error: only node 0 has the input
        }

        void threadLocals() {
            System.out.println(USER.get()); // error: its own value of USER on each node
            UNDER_WAY.set("a");
            System.out.println(UNDER_WAY.get() + DICE.get().nextInt());
        }

        @Override public void run() { System.out.println(JOB.get()); } // error: its own value of JOB
    }

    public static void main(String[] args) throws Exception {
        Class.forName("PerNode$Plugin");
        Registry.class.getDeclaredField("level").setInt(null, 2);
        USER.set("main");
        JOB.set("first");
        for (int i = 0; i < 2; i++) {
            Worker worker = new Worker();
            worker.varying();
            worker.readOnly();
            worker.threadLocals();
            worker.input();
            worker.lateAndReflective();
            worker.start();
        }
        System.out.println(ONLY_FOR_MAIN);
    }
}
