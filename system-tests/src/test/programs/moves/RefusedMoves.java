import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.*;
import jp.lang.*;

/** A move that would change what the program computes is refused with its cause, and one that only looks alike is made. */
@SuppressWarnings("remote")
public class RefusedMoves {
    static final List<Object> REGISTRY = new ArrayList<>();
    static final Map<String, List<String>> OPTIONS = new HashMap<>(Map.of("names", new ArrayList<>(List.of("a"))));

    /** Expects that cause, or a move if it is null. */
    static void move(Object object, String cause) {
        String outcome;
        try {
            outcome = DistributedRuntime.migrate(object, 1) ? "moved" : "busy";
        } catch (RemoteError e) {
            outcome = DistributedRuntime.getLocation(object) == 0 ? e.getMessage() : "moved after all";
        }
        boolean right = DistributedRuntime.getMachineCnt() == 1 || (cause == null ? outcome.equals("moved") : outcome.contains(cause));
        System.out.println(object.getClass().getSimpleName() + ": " + (right ? object : outcome));
    }

    public static void main(String[] args) throws Exception {
        DistributedRuntime.setTarget(0);
        move(new Registered(), "shares a int[] with the static variable RefusedMoves.REGISTRY");
        move(new Threaded(), "with another thread");
        move(new Viewing(), "is a view");
        move(new Forgetful(), "transient field known");
        move(new Tagging(), "record RefusedMoves$Tag would change name");
        move(new Rekeyed(), "has changed since it was added");
        move(new Closing(), "would get copies of the object's data");
        move(new Listening(), "a lambda in RefusedMoves$Listening.listen would get copies");
        move(new Locked(), "busy");
        move(new Shallow().twin(), "with a clone");
        move(new Deep().twin(), null);
        move(new Configured(), null);
        move(new Pooled(), null);
        move(new Linked(), null);
    }

    static remote class Registered {
        final int[] count = {1};
        { REGISTRY.add(count); }

        public String toString() { return "" + (REGISTRY.get(0) == count); }
    }

    static remote class Threaded {
        final AtomicInteger done = new AtomicInteger();

        Threaded() throws InterruptedException {
            Thread thread = new Thread(done::incrementAndGet);
            thread.start();
            thread.join();
        }

        public String toString() { return "" + done; }
    }

    static remote class Viewing {
        final Map<String, Integer> map = new HashMap<>();
        final Set<String> keys = map.keySet();

        public String toString() { map.put("a", 1); return "" + keys; }
    }

    static class Memo { transient int known = 7; }

    static remote class Forgetful {
        final Memo memo = new Memo();

        public String toString() { return "" + memo.known; }
    }

    record Tag(String name) { Tag { name = "<" + name + ">"; } }

    static remote class Tagging {
        final Tag tag = new Tag("a");

        public String toString() { return tag.name(); }
    }

    static remote class Rekeyed {
        final Set<List<Integer>> keys = new HashSet<>();
        { List<Integer> key = new ArrayList<>(); keys.add(key); key.add(1); }

        public String toString() { return "" + keys.contains(List.of(1)); }
    }

    static remote class Closing {
        final int[][] rows = {{0}};
        final Runnable raise = () -> { for (int[] row : rows) row[0]++; };

        public String toString() { raise.run(); return "" + rows[0][0]; }
    }

    static remote class Listening {
        final int[][] rows = {{0}};
        { listen(); }

        void listen() { REGISTRY.add((Runnable) () -> { for (int[] row : rows) row[0]++; }); }
        public String toString() { ((Runnable) REGISTRY.get(1)).run(); return "" + rows[0][0]; }
    }

    static remote class Locked {
        final List<Lock> locks = List.of(new ReentrantReadWriteLock().writeLock());
        { locks.get(0).lock(); }

        public String toString() { locks.get(0).unlock(); return "unlocked"; }
    }

    static remote class Shallow implements Cloneable {
        int[] count = {0};
        Shallow original;

        Shallow twin() throws CloneNotSupportedException {
            Shallow twin = (Shallow) clone();
            twin.original = this;
            return twin;
        }

        public String toString() { count[0]++; return "" + original.count[0]; }
    }

    static remote class Deep extends Shallow {
        Shallow twin() throws CloneNotSupportedException {
            Shallow twin = super.twin();
            twin.count = count.clone();
            return twin;
        }
    }

    static remote class Configured {
        final List<String> names = new ArrayList<>(OPTIONS.get("names"));

        public String toString() { return names.stream().filter(name -> names.contains(name)).toList().toString(); }
    }

    static remote class Pooled {
        final int[] cells = new int[1];

        Pooled() throws Exception {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            pool.submit(() -> fill(5)).get();
            pool.shutdown();
        }

        void fill(int value) { cells[0] = value; }
        public String toString() { return "" + cells[0]; }
    }

    static remote class Linked {
        class Node { int value = 3; int scaled() { return value * factor; } }

        int factor = 2;
        final Node first = new Node();

        public String toString() { return "" + first.scaled(); }
    }
}
