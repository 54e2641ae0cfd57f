import java.util.List;
import java.util.concurrent.CompletableFuture;
import jp.lang.*;

/** A write shows through moves, cached reads, aggregated runs, asynchronous calls, interrupts, polling and the end of the job. */
public class Together {
    static remote class Holder {
        private final int[] cells;
        Holder(int[] cells) { this.cells = cells; }
        int get(int i) { return cells[i]; }
        void set(int i, int value) { cells[i] = value; }
        int[] cells() { return cells; }

        int awaitInterrupt() {
            try { Thread.sleep(600_000); } catch (InterruptedException e) { return cells[4]; }
            return -1;
        }
    }

    @Cached
    static remote class Flag {
        private int round;
        @ReadOnly synchronized int round() { return round; }
        synchronized void publish(int round) { this.round = round; }
    }

    /** Its reads must never see half a transfer. */
    @Cached
    static remote class Accounts {
        private final int[] own;
        Accounts(int[] own) { this.own = own; }
        @ReadOnly synchronized int total() { return own[0] + own[own.length - 1]; }
        synchronized void transfer() { own[0]--; own[own.length - 1]++; }
    }

    @Cached
    static remote class Guard {
        @ReadOnly synchronized int total(int[] given) { return given[0] + given[given.length - 1]; }
        synchronized void transfer(int[] given) { given[0]--; given[given.length - 1]++; }
    }

    public static void main(String[] args) throws Exception {
        @Shared int[] cells = new int[8];
        Holder holder = /** @at 1 */ new Holder(cells);
        holder.set(0, 1);
        DistributedRuntime.migrate(holder, 2);
        cells[0]++;
        System.out.println("moved " + holder.get(0) + " " + (holder.cells() == cells));

        int sum = 0;
        for (int i = 0; i < 50; i++) {
            cells[1] = i;
            sum += holder.get(1);
            holder.set(1, -i);
            sum -= cells[1];
        }
        System.out.println("in a loop " + sum);

        cells[2] = 3;
        CompletableFuture<Void> done = Async.run(holder, h -> h.set(3, 4));
        done.join();
        System.out.println("asynchronous " + cells[3] + " " + Async.callAll(List.of(holder), h -> h.get(2)).join());

        Flag flag = /** @at 2 */ new Flag();
        RemoteThread writer = /** @at 1 */ new RemoteThread(() -> { cells[5] = 6; flag.publish(1); });
        for (int i = 0; i < 1000; i++) flag.round();
        writer.start();
        while (flag.round() == 0) Thread.yield();
        System.out.println("cached " + cells[5]);

        @Shared int[] money = new int[2000];
        Accounts accounts = /** @at 2 */ new Accounts(money);
        Guard guard = /** @at 2 */ new Guard();
        for (int i = 0; i < 1000; i++) sum = accounts.total() + guard.total(money);
        System.out.println("not cached " + sum);

        Thread waiter = new Thread(() -> System.out.println("interrupted " + holder.awaitInterrupt()));
        waiter.start();
        while (!DistributedRuntime.threadDump().contains("awaitInterrupt")) Thread.sleep(10);
        cells[4] = 5;
        waiter.interrupt();
        waiter.join();

        (/** @at 1 */ new RemoteThread(() -> {
            cells[6] = 7;
            while (cells[7] == 0) pause();
            cells[6] = 9;
        })).start();
        while (cells[6] == 0) pause();
        System.out.println("polled " + cells[6]);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("at the end " + cells[6])));
        cells[7] = 1;
    }

    static void pause() {
        try { Thread.sleep(5); } catch (InterruptedException e) { throw new IllegalStateException(e); }
    }
}
