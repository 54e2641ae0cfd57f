import java.io.Serializable;
import java.util.*;
import jp.lang.*;

/**
 * Threads on four nodes read, write and move a cached counter, and the history of their calls must be linearizable. Node 3 only
 * reads, and gets a signal halfway. The nodes share a host, and so a clock. The arguments are a seed, and KILL or STOP.
 */
@SuppressWarnings("remote")
public class Histories {
    static final int WRITES = 60;

    record Call(long start, long end, int value, boolean writes, boolean near) implements Serializable {}

    public static void main(String[] args) throws Exception {
        long seed = Long.parseLong(args[0]);
        Counter counter = /** @at 1 */ new Counter();
        List<Client> clients = new ArrayList<>();
        for (int i = 0; i < 7; i++) clients.add(/** @at i */ new Client(counter, seed * 100 + i));
        Client victim = clients.get(3);
        long pid = victim.pid();
        clients.forEach(Client::start);

        Random random = new Random(seed);
        List<Call> history = new ArrayList<>();
        int moves = 0;
        boolean stopped = false;
        try {
            for (int round = 0; round < WRITES; round++) {
                if (round == WRITES / 2) {
                    victim.awaitCopy();
                    signal(args[1], pid);
                    stopped = args[1].equals("STOP");
                } else if (round == WRITES / 2 + 3 && stopped) {
                    signal("CONT", pid);
                    stopped = false;
                }
                for (int i = random.nextInt(200); i > 0; i--) history.add(Client.read(counter));
                history.add(Client.write(counter, random));
                if (random.nextInt(4) == 0 && !stopped && DistributedRuntime.migrate(counter, random.nextInt(3))) moves++;
            }
        } finally {
            if (stopped) signal("CONT", pid);
        }
        for (Client client : clients) {
            if (client != victim || args[1].equals("STOP")) history.addAll(client.finish());
        }
        System.out.println("violation: " + violation(history));
        System.out.println("no write lost: " + (history.stream().filter(Call::writes).count() == counter.read() / 4));
        System.out.println("it moved: " + (moves > 0));

        Call write = history.stream().filter(Call::writes).findFirst().orElseThrow();
        history.add(new Call(write.end + 1, write.end + 2, write.value - 1, false, true));
        System.out.println("a stale read would be found: " + (violation(history) != null));
    }

    static void signal(String name, long pid) throws Exception {
        if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor() != 0) throw new AssertionError(name);
    }

    /** Values give the only possible order. It must agree with time: no call sees less than one that had ended before it began. */
    static String violation(List<Call> history) {
        List<Call> byEnd = history.stream().sorted(Comparator.comparingLong(Call::end)).toList();
        Set<Integer> written = new HashSet<>();
        int ended = 0;
        int highest = 0;
        for (Call call : history.stream().sorted(Comparator.comparingLong(Call::start)).toList()) {
            while (byEnd.get(ended).end < call.start) highest = Math.max(highest, byEnd.get(ended++).value);
            if (call.value < highest || (call.writes && (call.value == highest || !written.add(call.value)))) {
                return call + " after " + highest;
            }
        }
        return null;
    }
}

@Cached
remote class Counter {
    int value;
    int[] twin = {0};

    /** Four times the value, and 1 more in the thread of awaitCopy, where it can only have run on a copy. */
    @ReadOnly
    synchronized int read() {
        return value != twin[0] ? -4 : value * 4 + (Thread.currentThread().getName().equals("awaiting") ? 1 : 0);
    }

    synchronized int add() {
        value++;
        Thread.yield();
        return ++twin[0];
    }
}

@SuppressWarnings("remote")
remote class Client extends Thread {
    private final Counter counter;
    private final Random random;
    private final List<Histories.Call> history = new ArrayList<>();
    private volatile boolean finished;

    Client(Counter counter, long seed) {
        this.counter = counter;
        this.random = new Random(seed);
    }

    long pid() {
        return ProcessHandle.current().pid();
    }

    static Histories.Call read(Counter counter) {
        long start = System.nanoTime();
        int seen = counter.read();
        return new Histories.Call(start, System.nanoTime(), seen >> 2, false, (seen & 1) != 0);
    }

    static Histories.Call write(Counter counter, Random random) {
        long start = System.nanoTime();
        int value;
        if (random.nextBoolean()) {
            value = counter.add();
        } else {
            synchronized (counter) {
                counter.value++;
                value = ++counter.twin[0];
            }
        }
        return new Histories.Call(start, System.nanoTime(), value, true, false);
    }

    /** The test would time out if no copy were ever read. */
    void awaitCopy() {
        String name = Thread.currentThread().getName();
        Thread.currentThread().setName("awaiting");
        while (!read(counter).near()) Thread.yield();
        Thread.currentThread().setName(name);
    }

    @Override
    public void run() {
        boolean writes = DistributedRuntime.getMachineID() != 3;
        while (!finished) {
            history.add(writes && random.nextInt(3000) == 0 ? write(counter, random) : read(counter));
            if (random.nextInt(20) == 0) java.util.concurrent.locks.LockSupport.parkNanos(200_000);
        }
    }

    List<Histories.Call> finish() throws InterruptedException {
        finished = true;
        join();
        return history;
    }
}
