// oracle: java
import java.util.concurrent.*;

/** Interrupt and daemon status travel with a thread in both directions, and no interrupt is lost or doubled. */
public class Travelling {
    static remote class Place {
        final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        final ThreadLocal<Integer> calls = ThreadLocal.withInitial(() -> 0);
        Place next;

        void raise() { if (next != null) next.raise(); else Thread.currentThread().interrupt(); }
        boolean clear() { return next != null ? next.clear() : Thread.interrupted(); }
        String daemon() { return next != null ? next.daemon() : Thread.currentThread().isDaemon() + "/" + new Thread().isDaemon(); }
        int count() { calls.set(calls.get() + 1); return calls.get(); }
        int size(byte[] bulk) { return bulk.length; }
    }

    static void inThread(boolean daemon, Runnable task) throws InterruptedException {
        Thread thread = new Thread(task);
        thread.setDaemon(daemon);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        Place near = /** @at 1 */ new Place();
        near.next = /** @at 2 */ new Place();
        near.raise();
        System.out.println(Thread.currentThread().isInterrupted() + " " + near.size(new byte[3 << 20]) + " " + (/** @at 2 */ new Place().count())
                + " " + near.clear() + " " + Thread.interrupted());
        for (boolean daemon : new boolean[] {true, false, true}) {
            inThread(daemon, () -> System.out.println(near.daemon() + " " + near.count() + near.count()));
        }

        Thread taker = new Thread(() -> {
            try {
                near.next.queue.take();
            } catch (InterruptedException e) {
                System.out.println("take interrupted " + Thread.interrupted());
            }
        });
        taker.start();
        Thread.sleep(50);
        taker.interrupt();
        taker.join();

        Semaphore seen = new Semaphore(0);
        Thread caller = new Thread(() -> {
            for (int n = 0; n < 300; ) {
                if (n % 2 == 0 ? near.clear() : near.count() > 0 && Thread.interrupted()) {
                    n++;
                    seen.release();
                }
            }
            System.out.println("each interrupt once " + !near.clear());
        });
        caller.start();
        for (int n = 0; n < 300; n++) {
            caller.interrupt();
            seen.acquire();
        }
        caller.join();
    }
}
