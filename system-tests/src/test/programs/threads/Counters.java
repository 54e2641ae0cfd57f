import java.util.concurrent.TimeUnit;
import jp.lang.RemoteThread;
import jp.sync.RemoteCounter;
import jp.sync.RemoteLatch;

/** A RemoteCounter loses no update, and a RemoteLatch holds threads back until it is open. */
public class Counters {
    public static void main(String[] args) throws InterruptedException {
        RemoteLatch go = /** @at 1 */ new RemoteLatch(1);
        RemoteLatch done = /** @at 2 */ new RemoteLatch(3);
        RemoteCounter tickets = /** @at 1 */ new RemoteCounter();
        RemoteCounter sum = /** @at 2 */ new RemoteCounter(1000);
        for (int i = 0; i < 3; i++) {
            /** @at i */
            new RemoteThread(() -> {
                try {
                    go.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                for (int n = 0; n < 100; n++) sum.accumulateAndGet(tickets.incrementAndGet(), Long::sum);
                done.countDown();
            }).start();
        }
        System.out.println(done.await(20, TimeUnit.MILLISECONDS) + " " + done.getCount() + " " + tickets);
        go.countDown();
        done.await();
        done.countDown();
        System.out.println(done.await(0, TimeUnit.SECONDS) + " " + done.getCount() + " " + tickets + " " + sum.get());

        tickets.set(5);
        System.out.println(tickets.getAndIncrement() + " " + tickets.getAndDecrement() + " " + tickets.decrementAndGet()
                + " " + tickets.getAndAdd(10) + " " + tickets.addAndGet(-4) + " " + tickets.getAndSet(1L << 40));
        System.out.println(tickets.compareAndSet(0, 1) + " " + tickets.compareAndSet(1L << 40, 21) + " "
                + tickets.updateAndGet(n -> 2 * n) + " " + tickets.accumulateAndGet(2, (a, b) -> a - b));

        RemoteLatch never = /** @at 1 */ new RemoteLatch(1);
        RemoteLatch started = new RemoteLatch(1);
        RemoteThread waiter = /** @at 2 */ new RemoteThread(() -> {
            try {
                started.countDown();
                never.await();
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        });
        waiter.start();
        started.await();
        waiter.interrupt();
        waiter.join();
        try {
            /** @at 1 */ new RemoteLatch(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
