// oracle: java
import java.util.*;
import java.util.concurrent.*;

/** Remote objects as tasks of ordinary threads and pools, and Thread's static methods and subclasses. */
public class Runnables {
    static remote class Task implements Runnable, Callable<Integer> {
        private final Object lock = new Object();
        private final CountDownLatch done = new CountDownLatch(3);
        private int runs;

        public void run() { synchronized (lock) { runs++; lock.notifyAll(); } done.countDown(); }
        public Integer call() throws InterruptedException { synchronized (this.lock) { while (runs < 3) lock.wait(); return runs; } }
        Runnable waker() { return () -> run(); }
    }

    abstract static remote class Base extends Thread {
        int result;
        Base() { setName("base"); }
        abstract int compute();
        @Override public final void run() { result = compute(); }
    }

    static class Fib extends Base {
        private final int n;
        Fib(int n) { this.n = n; }

        int compute() {
            if (n < 2) return n;
            Base a = new Fib(n - 1), b = new Fib(n - 2);
            a.start();
            b.run();
            try {
                a.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            return a.result + b.result;
        }
    }

    static remote class Qualified extends java.lang.Thread {
        String seen;
        Qualified() { super("q"); start(); }
        @Override public void run() { Thread.State state = getState(); seen = getName() + " " + state + " " + MAX_PRIORITY + " " + holdsLock(this) + isAlive(); }
    }

    public static void main(String[] args) throws Exception {
        Task task = /** @at 1 */ new Task();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Future<Integer> answer = pool.submit((Callable<Integer>) task);
        pool.execute(task);
        new Thread(task).start();
        new Thread(task.waker()).start();
        task.done.await();
        System.out.println(answer.get());
        pool.shutdown();
        Fib fib = new Fib(8);
        fib.start();
        fib.join();
        Qualified q = /** @at 1 */ new Qualified();
        q.join();
        System.out.println(fib.result + " " + fib.getName() + " " + q.seen);
    }
}
