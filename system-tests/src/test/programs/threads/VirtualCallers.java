// jdk: 24
// oracle: java
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** Virtual threads call, lock, wait and are interrupted as platform threads are. */
public class VirtualCallers {
    interface Task { void run() throws Exception; }

    static remote class Cell {
        final ReentrantLock lock = new ReentrantLock();
        int count;
        int waiting;
        boolean open;
        volatile boolean sleeping;

        synchronized int bounce(Cell next, Cell last, int left) {
            return left == 0 ? 0 : 1 + next.bounce(last, this, left - 1);
        }

        void sleep() throws InterruptedException {
            sleeping = true;
            Thread.sleep(Long.MAX_VALUE);
        }

        synchronized void pass() throws InterruptedException {
            waiting++;
            while (!open) wait();
            waiting--;
        }

        void interruptCaller() { Thread.currentThread().interrupt(); }
        boolean takeInterrupt() { return Thread.interrupted(); }
        boolean startsDaemons() { return new Thread(() -> {}).isDaemon(); }
    }

    static Thread start(Task task) {
        return Thread.ofVirtual().start(() -> {
            try {
                task.run();
            } catch (InterruptedException e) {
                System.out.println("interrupted, flag " + Thread.interrupted());
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static void together(int count, Task task) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < count) threads.add(start(task));
        for (Thread thread : threads) thread.join();
    }

    static void await(Cell cell) throws InterruptedException {
        synchronized (cell) {
            cell.waiting++;
            try {
                while (!cell.open) cell.wait();
            } finally {
                cell.waiting--;
            }
        }
    }

    static void awaitWaiting(Cell cell, int count) throws InterruptedException {
        while (true) {
            synchronized (cell) {
                if (cell.waiting == count) return;
            }
            Thread.sleep(5);
        }
    }

    public static void main(String[] args) throws Exception {
        Cell home = /** @at 0 */ new Cell();
        Cell far = /** @at 1 */ new Cell();
        Cell third = /** @at 2 */ new Cell();

        together(20, () -> {
            for (int i = 0; i < 10; i++) {
                synchronized (far) {
                    int seen = far.count;
                    Thread.yield();
                    far.count = seen + 1;
                }
                third.lock.lock();
                third.count++;
                third.lock.unlock();
            }
        });
        System.out.println("counted " + far.count + " " + third.count);
        together(4, () -> System.out.println("re-entered " + home.bounce(far, third, 9)));

        together(1, () -> {
            far.interruptCaller();
            System.out.println("flag came back " + Thread.currentThread().isInterrupted());
            System.out.println("flag went out " + third.takeInterrupt() + " " + Thread.interrupted());
            System.out.println("daemon " + far.startsDaemons());
        });

        Thread sleeper = start(far::sleep);
        while (!far.sleeping) Thread.sleep(5);
        sleeper.interrupt();
        sleeper.join();

        Thread waiter = start(() -> await(far));
        awaitWaiting(far, 1);
        waiter.interrupt();
        waiter.join();

        Thread opener = start(() -> {
            awaitWaiting(far, 1020);
            synchronized (far) {
                far.open = true;
                far.notifyAll();
            }
        });
        Thread outsiders = start(() -> together(20, () -> await(far)));
        together(1000, far::pass);
        outsiders.join();
        opener.join();
        System.out.println("still waiting " + far.waiting);

        start(() -> await(third));
        awaitWaiting(third, 1);
        System.out.println("main ends");
    }
}
