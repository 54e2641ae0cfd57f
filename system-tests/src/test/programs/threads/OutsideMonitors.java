// oracle: java
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Outside code uses the monitors of remote objects, of remote classes, and of what their fields refer to. */
public class OutsideMonitors {
    public static void main(String[] args) throws Exception {
        Shared shared = /** @at 1 */ new Shared();
        shared.peer = /** @at 2 */ new Shared();
        exclusion(shared);
        waysOut(shared);
        waiting(shared);
        interrupts(shared);
        failures(shared);
    }

    static void exclusion(Shared shared) throws InterruptedException {
        Locker[] lockers = new Locker[3];
        for (int i = 0; i < lockers.length; i++) {
            lockers[i] = /** @at i */ new Locker(shared);
            lockers[i].start();
        }
        for (Locker locker : lockers) {
            locker.join();
        }
        System.out.println(java.util.Arrays.toString(shared.counts));
    }

    static int returning(Shared shared) {
        synchronized (shared) {
            synchronized (shared.lock) {
                return Thread.holdsLock(shared) && Thread.holdsLock(shared.lock) ? 2 : 0;
            }
        }
    }

    static void waysOut(Shared shared) {
        System.out.println(returning(shared) + " " + shared.held());
        for (int i = 0; i < 3; i++) {
            try {
                synchronized (shared) {
                    if (i == 0) {
                        continue;
                    }
                    if (i == 1) {
                        throw new IllegalStateException("thrown, held: " + shared.held());
                    }
                    break;
                }
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            } finally {
                for (int j = 0; j < 1; j++) {
                    System.out.println(i + " " + Thread.holdsLock(shared));
                }
            }
        }
        // The monitor is taken by a call that came from the monitor's own node, and again further in.
        Shared here = /** @at 0 */ new Shared();
        System.out.println(shared.lockAndCall(here, 4) + " " + here.held());
    }

    static void waiting(Shared shared) throws InterruptedException {
        Thread producer = new Thread(() -> {
            for (int i = 0; i < 50; i++) {
                synchronized (shared.queue) {
                    shared.queue.add(i);
                    shared.queue.notifyAll();
                }
            }
        });
        int sum = 0;
        synchronized (shared.queue) {
            producer.start();
            for (int i = 0; i < 50; i++) {
                while (shared.queue.isEmpty()) {
                    shared.queue.wait();
                }
                sum += shared.queue.remove(0);
            }
        }
        System.out.println(sum);
        Object untyped = shared;
        synchronized (untyped) {
            untyped.wait(1);
            shared.wait(0, 1);
            TimeUnit.MILLISECONDS.timedWait(untyped, 1);
            Runnable wake = untyped::notifyAll;
            wake.run();
        }
        System.out.println(shared.waitOnClass());
    }

    static void interrupts(Shared shared) throws InterruptedException {
        Shared here = /** @at 0 */ new Shared();
        Thread sleeper = new Thread(() -> System.out.println(shared.sleepHolding(here)));
        sleeper.start();
        while (!shared.asleep) {
            Thread.sleep(1);
        }
        sleeper.interrupt();
        sleeper.join();

        Thread.currentThread().interrupt();
        synchronized (shared) {
            System.out.println("still set: " + Thread.currentThread().isInterrupted());
            try {
                shared.wait();
            } catch (InterruptedException e) {
                System.out.println("interrupted, held: " + Thread.holdsLock(shared));
            }
        }
    }

    static void failures(Shared shared) {
        try {
            shared.lock.notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println("not held: " + e.getStackTrace()[1].getMethodName());
        }
        try {
            synchronized (shared.nothing) {
                System.out.println("entered");
            }
        } catch (NullPointerException e) {
            System.out.println("null");
        }
    }
}

remote class Shared {
    static final Object LOCK = new Object();
    static boolean signalled;

    final Object lock = new Object();
    final Object[] locks = {new Object(), new Object()};
    final List<Integer> queue = new ArrayList<>();
    final int[] counts = new int[6];
    Object peer;
    Object nothing;
    volatile boolean asleep;

    boolean held() {
        return Thread.holdsLock(this);
    }

    synchronized void count(int which) {
        int seen = counts[which];
        Thread.yield();
        counts[which] = seen + 1;
    }

    static synchronized void countOnClass(Shared shared) {
        shared.counts[4] = shared.counts[4] + 1;
    }

    int lockAndCall(Shared other, int depth) {
        synchronized (other) {
            return depth == 0 ? 0 : (other.held() ? 1 : 0) + other.lockAndCall(this, depth - 1);
        }
    }

    String waitOnClass() throws InterruptedException {
        synchronized (Shared.class) {
            new Thread(Shared::signal).start();
            while (!signalled) {
                getClass().wait();
            }
        }
        return "signalled";
    }

    static synchronized void signal() {
        signalled = true;
        Shared.class.notify();
    }

    String sleepHolding(Shared other) {
        synchronized (other) {
            asleep = true;
            try {
                Thread.sleep(600_000);
                return "slept";
            } catch (InterruptedException e) {
                return "woken in a block";
            }
        }
    }
}

remote class Locker extends Thread {
    private final Shared shared;

    Locker(Shared shared) {
        this.shared = shared;
    }

    private void add(int which) {
        shared.counts[which] = shared.counts[which] + 1;
    }

    private static int one() {
        return 1;
    }

    @Override
    public void run() {
        Shared peer = (Shared) shared.peer;
        for (int i = 0; i < 50; i++) {
            synchronized ((Object) shared) {
                add(0);
            }
            shared.count(0);
            synchronized (shared.lock) {
                add(1);
            }
            synchronized (shared.locks[one()]) {
                add(2);
            }
            synchronized (shared.peer) {
                add(3);
            }
            synchronized (peer) {
                add(3);
            }
            synchronized (Shared.class) {
                add(4);
            }
            Shared.countOnClass(shared);
            synchronized (Shared.LOCK) {
                add(5);
            }
        }
    }
}
