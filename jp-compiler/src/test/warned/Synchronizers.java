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

        void work() { synchronized (monitor) {} }

        void wake(Object sleeper) { sleeper.notifyAll(); }

        void enter(Shared shared) { shared.lock.lock(); }

        int read(Guarded guarded) { return guarded.get(); }

        void own() { take(lock); }
    }

    final Map<String, String> cache = new ConcurrentHashMap<>();

    void byType(Guest guest, Lock lock, CountDownLatch latch, CyclicBarrier barrier, AtomicLong hits, BlockingQueue<String> queue, Semaphore[] forks) {
        guest.take(lock); // warning: gets a copy of lock, so the threads will not share one Lock
        guest.take(latch); // warning: copy
        guest.take(barrier); // warning: copy
        guest.take(hits); // warning: copy
        guest.take(queue); // warning: copy
        guest.take(forks); // warning: one Semaphore
        guest.take(cache); // warning: one ConcurrentHashMap
        guest.lock = lock; // warning: copy
        List<String> list = new CopyOnWriteArrayList<>();
        guest.take(list); // warning: copy
    }

    static void byUse(Guest guest, Flag flag, Gate gate, Shared shared) throws InterruptedException {
        guest.take(flag); // warning: volatile field stop
        guest.take(gate); // warning: wait and notify
        guest.enter(shared); // warning: copy
        Object first = new Object();
        new Guest(first); // warning: copy
        Object second = new Object();
        guest.wake(second); // warning: copy
        Object third = new Object();
        guest.take(third); // warning: copy
        synchronized (third) { third.wait(); }
    }

    static void onACopy(Guest guest) {
        Lock lock = guest.lock;
        lock.lock(); // warning: synchronizes on a copy of guest.lock
        Object monitor = guest.monitor;
        synchronized (monitor) {} // warning: copy
        synchronized (guest.monitor) { guest.monitor.notify(); }
    }

    static remote class Table {
        final ReadWriteLock both = new ReentrantReadWriteLock();
        final Lock writing = both.writeLock();

        void own() { both.readLock().lock(); }
    }

    static void onAView(Table table) {
        table.both.writeLock().lock(); // warning: synchronizes on a copy of table.both.writeLock()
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
