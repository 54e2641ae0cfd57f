import static jp.lang.DistributedRuntime.getLocation;
import static jp.lang.DistributedRuntime.getMachineCnt;
import static jp.lang.DistributedRuntime.migrate;

import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BooleanSupplier;

/** Whatever is running on an object keeps it in place, and lets go however it ends. */
@SuppressWarnings("remote")
public class BusyStays {
    static BooleanSupplier lambda;
    static Busy.Inner inner;

    /** Whether the object refuses to go to another node. */
    static boolean stays(Busy busy) {
        return getMachineCnt() == 1 || !migrate(busy, getLocation(busy) + 1);
    }

    static boolean free(Busy busy) {
        int node = getLocation(busy);
        return migrate(busy, node + 1) && migrate(busy, node);
    }

    static int fail() {
        throw new IllegalStateException();
    }

    public static void main(String[] args) throws Exception {
        for (int node = 0; node < 2; node++) {
            Busy busy = /** @at node */ new Busy();
            System.out.println("constructors " + busy.built + " " + free(busy));
            busy.cells[stays(busy) ? 1 : 0] = 5;
            System.out.println("path " + busy.cells[1] + " " + free(busy));
            System.arraycopy(busy.cells, 1, busy.cells, stays(busy) ? 2 : 0, 1);
            System.out.println("range " + busy.cells[2] + " " + free(busy));
            synchronized (busy) {
                System.out.print("monitor " + stays(busy));
            }
            synchronized (busy.cells) {
                System.out.print(" " + stays(busy));
            }
            System.out.println(" " + free(busy));
            Runnable[] failures = {
                () -> busy.cells[fail()] = 1,
                () -> busy.cells[9] = free(new Busy()) ? 1 : 0,
                () -> busy.cells[0] += fail(),
                () -> busy.take(new Thread()),
                () -> busy.give(),
                () -> busy.fail(),
                () -> {
                    synchronized (busy.cells) {
                        fail();
                    }
                },
            };
            int freed = 0;
            for (Runnable failure : failures) {
                try {
                    failure.run();
                } catch (RuntimeException expected) {
                    freed += free(busy) ? 1 : 0;
                }
            }
            System.out.println("failures " + freed);

            Thread waiter = new Thread(busy::await);
            waiter.start();
            while (!busy.waiting) {
                Thread.sleep(1);
            }
            System.out.print("awaited " + stays(busy));
            busy.wake();
            waiter.join();
            System.out.println(" " + free(busy));
        }
        Busy busy = /** @at 0 */ new Busy();
        busy.lock.lock();
        System.out.print("locks " + stays(busy));
        busy.lock.unlock();
        busy.read(true);
        System.out.print(" " + stays(busy));
        busy.read(false);
        long stamp = busy.stripes[1].writeLock();
        System.out.print(" " + stays(busy));
        busy.stripes[1].unlock(stamp);
        System.out.println(" " + free(busy));
        busy.leaveClosures();
        System.out.println("closures " + lambda.getAsBoolean() + " " + inner.stays() + " " + free(busy));
        System.out.println("reflective " + free(Busy.class.getDeclaredConstructor().newInstance()));
    }
}

remote class Busier {
    String built = "";

    Busier() {
        built += BusyStays.stays((Busy) this);
    }
}

@SuppressWarnings("remote")
remote class Busy extends Busier {
    int[] cells = new int[3];
    volatile boolean waiting;
    final ReentrantLock lock = new ReentrantLock();
    final ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
    final StampedLock[] stripes = {new StampedLock(), new StampedLock()};

    class Inner {
        boolean stays() {
            return cells.length > 0 && BusyStays.stays(Busy.this);
        }
    }

    Busy() {
        this(0);
        built += " " + BusyStays.stays(this);
    }

    Busy(int unused) {
        built += " " + BusyStays.stays(this);
    }

    void leaveClosures() {
        BusyStays.lambda = () -> cells.length > 0 && BusyStays.stays(this);
        BusyStays.inner = new Inner();
    }

    void read(boolean begin) {
        if (begin) {
            shared.readLock().lock();
        } else {
            shared.readLock().unlock();
        }
    }

    void take(Object value) {}

    Object give() {
        return new Thread();
    }

    void fail() {
        BusyStays.fail();
    }

    synchronized void await() {
        waiting = true;
        try {
            while (waiting) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized void wake() {
        waiting = false;
        notifyAll();
    }
}
