// oracle: java
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;

/** Many blocked callers do not starve the call that frees them, and pool threads can call too. */
public class Crowd {
    static remote class Hall {
        private int waiting;
        private boolean open;
        private long sum;

        synchronized int enter(int ticket) throws InterruptedException {
            waiting++;
            notifyAll();
            while (!open) wait();
            return ticket;
        }

        synchronized void openFor(int count) throws InterruptedException {
            while (waiting < count) wait();
            open = true;
            notifyAll();
        }

        synchronized void add(int n) { sum += n; }
    }

    public static void main(String[] args) throws Exception {
        Hall hall = /** @at 1 */ new Hall();
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<Integer>> tickets = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            int ticket = i;
            tickets.add(pool.submit(() -> hall.enter(ticket)));
        }
        hall.openFor(150);
        int total = 0;
        for (Future<Integer> ticket : tickets) total += ticket.get();
        pool.shutdown();
        IntStream.range(0, 2000).parallel().forEach(hall::add);
        System.out.println(total + " " + hall.sum + " " + CompletableFuture.supplyAsync(() -> hall.sum + 1).get());
    }
}
