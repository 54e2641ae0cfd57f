import java.util.*;
import java.util.concurrent.locks.*;
import jp.lang.RemoteThread;
import jp.sync.*;

/** Static variables of classes that are not remote. */
class Statics {
    static int size = 4;
    static int neverChanged = 4;
    static int onlyHere;
    static int made;
    static int seenByTask;
    static final int[] TABLE = new int[4];
    static final int[] BY_HELPER = new int[4];
    static final int[] SQUARES = new int[4];
    static final List<String> LOG = new ArrayList<>();
    static final List<String> NAMES = new ArrayList<>();
    static final Settings SETTINGS = new Settings(), KEY = new Settings();
    static final Object LOCK = new Object();
    static final Lock MUTEX = new ReentrantLock();
    static final Tally TALLY = new Tally();
    static final Barrier BARRIER = BarrierFactory.createBarrier(2);
    static final Tally[] TALLIES = new Tally[2];
    static final Tally ALIAS = Tally.MAIN;
    static final Random SEEDED = new Random(1);
    static final Random UNSEEDED = new Random();
    static final ThreadLocal<int[]> SCRATCH = ThreadLocal.withInitial(() -> new int[1]);

    @SuppressWarnings("remote")
    static final Map<Integer, Integer> CACHE = new HashMap<>();

    static {
        NAMES.add("a");
        fillSquares();
        for (int i = 0; i < 2; i++) TALLIES[i] = new Tally();
    }

    static void fillSquares() { for (int i = 0; i < 4; i++) SQUARES[i] = i * i; }

    static void fill(int[] values) { Arrays.fill(values, 1); }

    static class Settings { int depth; void deepen() { depth++; } }

    enum Registry { INSTANCE; int count; }

    static class Part {
        Part() { made++; } // error: own copy
    }

    static class Task implements Runnable {
        public void run() { System.out.println(seenByTask); } // error: own copy
    }

    static class LocalTask implements Runnable {
        public void run() { onlyHere++; }
    }

    static int helper() { return size; } // error: own copy

    static void start(String[] args) {
        size = args.length;
        seenByTask = 1;
        TABLE[0] = 1;
        fill(BY_HELPER);
        SETTINGS.deepen();
        new Thread(new LocalTask()).start();
        new RemoteThread(new Task()).start();
        new RemoteThread(() -> System.out.println(size)).start(); // error: own copy
    }

    static remote class Tally {
        static final Tally MAIN = new Tally();
        int n;

        void changed() throws InterruptedException {
            n = size; // error: each node has its own copy of Statics.size, so other nodes will not see the change at Statics.java:61
            n = size + helper();
            n = TABLE[0]; // error: own copy
            n = BY_HELPER[0]; // error: own copy
            LOG.add("x"); // error: own copy
            n = SETTINGS.depth; // error: own copy
            n = SEEDED.nextInt(); // error: own copy
            Registry.INSTANCE.count++; // error: own copy
            new Part();
            synchronized (LOCK) {} // error: does not synchronize
            MUTEX.lock(); // error: does not synchronize
            TALLY.n++; // error: creates a remote object
            BARRIER.sync(); // error: creates a remote object
            TALLIES[0].n++; // error: creates a remote object
        }

        void harmless(Runnable any) {
            n = neverChanged + SQUARES[1] + NAMES.size() + UNSEEDED.nextInt() + ALIAS.n + SCRATCH.get()[0]++;
            CACHE.put(1, 1);
            any.run();
            Map<Settings, int[]> byKey = new HashMap<>();
            byKey.put(KEY, new int[1]);
            byKey.get(KEY)[0]++;
            synchronized (System.out) { System.out.println(n); }
        }

        static void onNodeZero() { System.out.println(onlyHere); }
    }
}
