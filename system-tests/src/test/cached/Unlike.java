import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.stream.*;
import jp.lang.*;
import jp.sync.*;

/** Says where each read runs. One that could tell a copy from the original must run at the home. */
@SuppressWarnings("remote")
public class Unlike {
    static final Object GONE = new Object();

    interface Read {
        int on(Ways ways) throws Exception;
    }

    /** Gives 0 in the caller's thread, and so on a copy. */
    static int here() {
        return Thread.currentThread().getName().equals("main") ? 0 : 1;
    }

    static void method(String name, Read read) throws Exception {
        System.out.println(name + ": " + (read.on(/** @at 1 */ new Ways()) == 0 ? "copy" : "home"));
    }

    static void state(String name, Holder holder) {
        System.out.println(name + ": " + (holder.where() == 0 ? "copy" : "home"));
    }

    public static void main(String[] args) throws Exception {
        Peer peer = /** @at 1 */ new Peer();
        method("loop and helpers", w -> w.sums());
        method("own monitors and a read lock", w -> w.locks());
        method("reads of other objects", w -> w.looks(peer));
        method("enum compared", w -> w.comparesEnum());
        method("node's number", w -> w.asksNode());
        method("another object's writer", w -> w.calls(peer));
        method("polling another object", w -> w.polls(peer));
        method("lock and another object", w -> w.locksAndLooks(peer));
        method("remote monitor", w -> w.entersRemote(peer));
        method("class monitor", w -> w.entersClass());
        method("barrier", w -> w.meets(BarrierFactory.createBarrier(1)));
        method("remote lock", w -> w.takes(new RemoteLock()));
        method("helper that waits", w -> w.boxed());
        method("interface that waits", w -> w.fromSource());
        method("spinning", w -> w.spins());
        method("timed wait", w -> w.tries());
        method("parallel stream", w -> w.inParallel());
        method("sentinel compared", w -> w.comparesSentinel());
        method("string compared", w -> w.comparesString());
        method("inner object", w -> w.inner());
        method("inner object that writes", w -> w.innerWrites());

        state("plain state", /** @at 1 */ new Plain());
        state("stored inner object", /** @at 1 */ new WithInner());
        state("stored lambda", /** @at 1 */ new WithLambda());
        state("sentinel", /** @at 1 */ new WithSentinel());
        state("remote key", /** @at 1 */ new WithKey());
        state("record that changes", /** @at 1 */ new WithRecord());
        state("remote lock in a field", /** @at 1 */ new WithRemoteLock());
        for (boolean view : new boolean[] {false, true}) {
            WithLocks holder = /** @at 1 */ new WithLocks();
            holder.lock(view);
            state("held lock", holder);
        }
    }

    interface Source {
        int get() throws InterruptedException;
    }

    static class Box implements Source {
        Integer value = 1;

        public synchronized int get() throws InterruptedException {
            while (value == null) wait();
            return value;
        }
    }

    static remote class Peer {
        int size;

        int size() { return size; }
        synchronized boolean isEmpty() { return size == 0; }
        void open() {}
    }

    @Cached
    static remote class Ways {
        final List<Integer> items = new ArrayList<>(List.of(1, 2));
        final Map<String, Integer> map = new ConcurrentHashMap<>(Map.of("k", 1));
        final Object monitor = new Object();
        final ReadWriteLock lock = new ReentrantReadWriteLock();
        final Box box = new Box();
        final Source source = box;
        final Semaphore permits = new Semaphore(1);
        Object slot = "idle";
        TimeUnit unit = TimeUnit.DAYS;
        int hits;

        class View {
            int at(int i) { return items.get(i); }
            void hit() { hits++; }
        }

        static int twice(int n) { return 2 * n; }

        @ReadOnly synchronized int sums() { int sum = 0; for (int item : items) sum += twice(item) + map.get("k"); return here(); }
        @ReadOnly int inner() { new View().at(0); return here(); }
        @ReadOnly int looks(Peer peer) { for (int i = 0; i < 2; i++) twice(peer.size() + peer.size); return here(); }
        @ReadOnly int comparesEnum() { return unit == TimeUnit.DAYS ? here() : -1; }
        @ReadOnly int asksNode() { return DistributedRuntime.getMachineID(); }
        @ReadOnly int calls(Peer peer) { peer.open(); return here(); }
        @ReadOnly int polls(Peer peer) { for (int i = 0; !peer.isEmpty(); i++) {} return here(); }
        @ReadOnly synchronized int locksAndLooks(Peer peer) { return peer.size() + here(); }
        @ReadOnly int entersRemote(Peer peer) { synchronized (peer) { return here(); } }
        @ReadOnly int entersClass() { synchronized (Ways.class) { return here(); } }
        @ReadOnly int meets(Barrier barrier) throws Exception { barrier.sync(); return here(); }
        @ReadOnly int takes(RemoteLock remote) { remote.lock(); remote.unlock(); return here(); }
        @ReadOnly int boxed() throws Exception { box.get(); return here(); }
        @ReadOnly int fromSource() throws Exception { source.get(); return here(); }
        @ReadOnly int spins() { while (!map.containsKey("k")) {} return here(); }
        @ReadOnly int tries() throws Exception { permits.tryAcquire(1, unit); permits.release(); return here(); }
        @ReadOnly int inParallel() { IntStream.range(0, 2).parallel().map(i -> items.get(i)).sum(); return here(); }
        @ReadOnly int comparesSentinel() { return slot != GONE ? here() : -1; }
        @ReadOnly int comparesString() { return slot == "idle" ? here() : 0; }
        @ReadOnly int innerWrites() { new View().hit(); return here(); }

        @ReadOnly
        int locks() {
            synchronized (monitor) {
                lock.readLock().lock();
                lock.readLock().unlock();
                return here();
            }
        }
    }

    @Cached
    static remote class Holder {
        @ReadOnly int where() { return here(); }
    }

    record Checked(String name, int[] data) {
        Checked { data = data.clone(); }
    }

    record Tagged(String name) {
        Tagged { name = "<" + name + ">"; }
    }

    static class Tree {
        static final Tree NIL = new Tree();
        Tree next = NIL;
    }

    static remote class Key {
        @Override public synchronized int hashCode() { return 1; }
    }

    static remote class Plain extends Holder {
        final Object parts = List.of(new Checked("a", new int[1]), new Key(), Set.of(new Peer()), this, new TreeSet<String>((a, b) -> b.compareTo(a)));
    }

    static remote class WithInner extends Holder {
        class Node { int owner() { return where(); } }
        final List<Node> nodes = List.of(new Node());
    }

    static remote class WithLambda extends Holder {
        int sign;
        final Set<Integer> sorted = new TreeSet<>((a, b) -> sign * (a - b));
    }

    static remote class WithSentinel extends Holder {
        final Tree root = new Tree();
    }

    static remote class WithKey extends Holder {
        final Map<List<Key>, String> names = new HashMap<>(Map.of(List.of(new Key()), "a"));
    }

    static remote class WithRecord extends Holder {
        final Tagged tag = new Tagged("x");
    }

    static remote class WithRemoteLock extends Holder {
        final Lock lock = new RemoteLock();
    }

    static remote class WithLocks extends Holder {
        final List<Lock> locks = List.of(new ReentrantLock(), new ReentrantReadWriteLock().writeLock());

        void lock(boolean view) { locks.get(view ? 1 : 0).lock(); }
    }
}
