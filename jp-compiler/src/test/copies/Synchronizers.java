import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Arguments that exist to be shared. */
class Synchronizers {
    static class Flag { volatile boolean stop; }

    static class Gate {
        synchronized void pass() throws InterruptedException { wait(); }
    }

    static class Guarded {
        private int n;

        int get() { synchronized (this) { return n; } }
    }

    static class Shared { final Lock lock = new ReentrantLock(); }

    static remote class Guest {
        private Object monitor;
        Lock lock = new ReentrantLock();

        Guest(Object monitor) { this.monitor = monitor; }

        void take(Object anything) {}

        void fill(Map<String, String> map) { map.put("a", "b"); }

        void work() { synchronized (monitor) {} }

        void wake(Object sleeper) { sleeper.notifyAll(); }

        void enter(Shared shared) { shared.lock.lock(); }

        int read(Guarded guarded) { return guarded.get(); }

        void own() { take(lock); }
    }

    final Map<String, String> cache = new ConcurrentHashMap<>();

    void byType(Guest guest, Lock lock, CountDownLatch latch, CyclicBarrier barrier, AtomicLong hits, BlockingQueue<String> queue, Semaphore[] forks) {
        guest.take(lock); // error: gets a copy of lock, so the threads will not share one Lock
        guest.take(latch); // error: copy
        guest.take(barrier); // error: copy
        guest.take(hits); // error: copy
        guest.take(queue); // error: copy
        guest.take(forks); // error: one Semaphore
        guest.fill(cache); // error: one ConcurrentHashMap
        cache.get("a");
        guest.lock = lock; // error: copy
        Map<String, String> wrapped = Collections.synchronizedMap(new HashMap<>());
        guest.fill(wrapped); // error: will not share one HashMap
        wrapped.get("a");
        List<String> onlyRead = new CopyOnWriteArrayList<>(List.of("a"));
        guest.take(onlyRead);
    }

    static void byUse(Guest guest, Flag flag, Gate gate, Shared shared) throws InterruptedException {
        guest.take(flag); // error: volatile field stop
        guest.take(gate); // error: wait and notify
        guest.enter(shared); // error: copy
        Object first = new Object();
        new Guest(first).work(); // error: copy
        Object second = new Object();
        guest.wake(second); // error: copy
        Object third = new Object();
        guest.take(third); // error: copy
        synchronized (third) { third.wait(); }
    }

    static void onACopy(Guest guest) {
        Lock lock = guest.lock;
        lock.lock(); // error: synchronizes on a copy of guest.lock
        Object monitor = guest.monitor;
        synchronized (monitor) {} // error: copy
        synchronized (guest.monitor) { guest.monitor.notify(); }
    }

    static remote class Table {
        final ReadWriteLock both = new ReentrantReadWriteLock();
        final Lock writing = both.writeLock();

        void own() { both.readLock().lock(); }
    }

    static void onAView(Table table) {
        table.both.writeLock().lock(); // error: synchronizes on a copy of table.both.writeLock()
        table.writing.lock();
        table.own();
    }

    static void harmless(Guest guest, Guarded guarded, AtomicLong hits, List<String> names, TimeUnit unit) {
        guest.take(new AtomicLong(7));
        guest.take(hits.get());
        guest.take(unit);
        guest.read(guarded);
        new Guest(new Object());
        new Guest(guest);
        guest.lock.lock();
        synchronized (names) { guest.take(names); }
    }
}
