// oracle: java
import java.util.concurrent.locks.ReentrantLock;

/** A thread keeps its monitors and locks round any cycle of nodes, and other threads stay out meanwhile. */
public class Reentry {
    static remote class Station {
        static int visits;
        final ReentrantLock lock = new ReentrantLock();
        Station next;
        int count;

        synchronized int travel(int hops) { return hops == 0 ? (Thread.holdsLock(this) ? 0 : -1000) : 1 + next.travel(hops - 1); }

        int locked(int hops) {
            lock.lock();
            try {
                return hops == 0 ? lock.getHoldCount() : next.locked(hops - 1);
            } finally {
                lock.unlock();
            }
        }

        static synchronized int visit(Station from, int hops) { visits++; return hops == 0 ? visits : from.next.revisit(hops - 1); }
        int revisit(int hops) { return visit(this, hops); }

        void add() {
            synchronized (this) {
                int seen = count;
                next.bounce(this, seen + 1);
            }
        }

        void bounce(Station origin, int value) { origin.store(value); }
        synchronized void store(int value) { count = value; }
        synchronized void fail(int hops) { if (hops == 0) throw new IllegalStateException("unwound"); next.fail(hops - 1); }
    }

    static remote class Adder extends Thread {
        final Station station;
        Adder(Station station) { this.station = station; }
        @Override public void run() { for (int i = 0; i < 100; i++) station.add(); }
    }

    public static void main(String[] args) throws InterruptedException {
        Station[] ring = new Station[3];
        for (int i = 0; i < 3; i++) ring[i] = /** @at i + 1 */ new Station();
        for (int i = 0; i < 3; i++) ring[i].next = ring[(i + 1) % 3];
        System.out.println(ring[0].travel(200) + " " + ring[1].locked(9) + " " + ring[0].revisit(7));
        ring[0].lock.lock();
        System.out.println(ring[1].locked(2) + " " + ring[0].lock.isHeldByCurrentThread());
        Thread other = new Thread(() -> System.out.println("other thread gets it: " + ring[0].lock.tryLock()));
        other.start();
        other.join();
        ring[0].lock.unlock();
        try {
            ring[0].fail(5);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
        Adder[] adders = new Adder[6];
        for (int i = 0; i < adders.length; i++) (adders[i] = /** @at i */ new Adder(ring[0])).start();
        for (Adder adder : adders) adder.join();
        System.out.println(ring[0].count);
    }
}
