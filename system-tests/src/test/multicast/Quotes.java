import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import jp.internal.caching.MulticastMembership;
import jp.lang.Cached;
import jp.lang.DistributedRuntime;
import karmi.reference.spi.cache.MulticastCounts;

/**
 * Node 0 writes cached objects from several threads, and so many further nodes read each write. A line of input such as
 * "repairs 5 writes 100" has it go on until those counts have grown by so much, and then print by how much all have.
 */
public class Quotes {
    private static final int WRITERS = 4;
    private static final int MOST_WRITES = 200_000;

    private static final AtomicLong writes = new AtomicLong();
    private static final AtomicLong stale = new AtomicLong();

    public static void main(String[] args) throws Exception {
        List<Trader> everywhere = new ArrayList<>();
        for (int node = 0; node < DistributedRuntime.getMachineCnt(); node++) {
            everywhere.add(/** @at node */ new Trader());
        }
        List<Trader> readers = everywhere.subList(1, 1 + Integer.parseInt(args[0]));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int step = 0;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] goals = line.split(" ");
            Map<String, Long> before = since(Map.of());
            List<Thread> writers = new ArrayList<>();
            for (int i = 0; i < WRITERS; i++) {
                writers.add(new Thread(() -> write(readers, goals, before)));
            }
            writers.forEach(Thread::start);
            for (Thread writer : writers) {
                writer.join();
            }
            System.out.println(since(before) + " in step " + ++step);
        }
        System.out.println("members " + everywhere.stream().map(trader -> trader.isMember()).toList());
    }

    private static void write(List<Trader> readers, String[] goals, Map<String, Long> before) {
        Quote quote = /** @at 0 */ new Quote();
        for (int price = 1; !isMet(goals, since(before)) && writes.incrementAndGet() < MOST_WRITES; price++) {
            quote.set(price);
            for (Trader reader : readers) {
                stale.addAndGet(reader.countOthers(quote, price));
            }
        }
    }

    private static boolean isMet(String[] goals, Map<String, Long> counts) {
        for (int i = 0; i < goals.length; i += 2) {
            if (counts.get(goals[i]) < Long.parseLong(goals[i + 1])) {
                return false;
            }
        }
        return true;
    }

    private static Map<String, Long> since(Map<String, Long> before) {
        MulticastCounts all = MulticastMembership.of(jp.internal.cluster.Job.current()).counts();
        Map<String, Long> counts = new TreeMap<>(Map.of(
                "multicasts", all.multicasts(),
                "acknowledged", all.acknowledged(),
                "gaps", all.gaps(),
                "repairs", all.repairs(),
                "timeouts", all.timeouts(),
                "calls", all.calls(),
                "writes", writes.get(),
                "stale", stale.get()));
        counts.replaceAll((name, count) -> count - before.getOrDefault(name, 0L));
        return counts;
    }
}

@Cached
remote class Quote {
    private int price;

    int price() {
        return price;
    }

    void set(int price) {
        this.price = price;
    }
}

remote class Trader {
    /** It reads often enough for a copy to pay. */
    int countOthers(Quote quote, int expected) {
        int others = 0;
        for (int i = 0; i < 600; i++) {
            if (quote.price() != expected) {
                others++;
            }
        }
        return others;
    }

    boolean isMember() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("karmi-multicast"));
    }
}
