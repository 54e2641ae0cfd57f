import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import jp.internal.cluster.Job;
import jp.lang.*;

/** Each case prints its round trips and what it observed. Only what stands in braces may depend on aggregation. */
@SuppressWarnings("remote") public class Trips {
    static Place p;
    static Place q;
    static Place here;
    static final double[] SHARED = {1, 2};
    static int counter;

    static long sent() {
        return Job.current().endpoint().control().requestsSent();
    }

    static void show(String name, Callable<Object> code) {
        long before = sent();
        Object seen;
        try {
            seen = code.call();
        } catch (Exception e) {
            seen = e.toString().replaceAll(" \\(.*", "") + " " + Arrays.stream(e.getStackTrace()).filter(f -> f.getLineNumber() > 0).limit(2).map(f -> f.getMethodName().replaceAll("\\$.*", "") + ":" + f.getLineNumber()).toList();
        }
        String text = Arrays.deepToString(new Object[] {seen});
        System.out.println(name + (text.startsWith("[{") ? "" : " {" + (sent() - before) + "}") + ": " + text);
    }

    public static void main(String[] args) {
        q = /** @at 2 */ new Place("cellar", null);
        p = /** @at 1 */ new Place("hall", /** @at 1 */ new Place("mud", null));
        here = /** @at 0 */ new Place("porch", null);
        show("vector chain", () -> chain(p, SHARED, SHARED, SHARED, SHARED));
        show("nested", () -> p.add(p.add(SHARED, SHARED), p.add(SHARED, new double[] {3, 4})));
        show("look", () -> look(p));
        Place far = /** @at 1 */ new Place("annex", q);
        show("look, with the server on a third node", () -> look(far));
        Place home = /** @at 1 */ new Place("lodge", here);
        show("look, with the server at the caller", () -> look(home));
        show("forwarding", () -> q.twice(p.twice(q.twice(p.twice(1)))));
        show("field reads", () -> p.name + p.cells.length + p.server.name + q.count);
        show("local code between", () -> computes(p));
        show("local target first", () -> here.twice(1) + p.twice(2) + p.twice(3));
        show("all local", () -> here.twice(here.twice(1)));
        show("dead results stay", Trips::deadResults);
        show("copies", Trips::copies);
        show("exception", Trips::stops);
        show("exception's line", Trips::line);
        show("exception after forwarding", () -> p.twice(1) + q.fail() + p.next());
        show("division", () -> p.twice(1) + p.twice(7 / p.twice(0)) + p.next());
        show("cast", () -> p.next() + p.twice((Integer) p.any()) + p.next());
        show("null result", () -> p.next() + p.getServer().getServer().getName() + p.next());
        show("null variable", () -> nullVariable(null));
        show("uncopyable argument", () -> p.next() + p.take(Thread.currentThread()) + p.next());
        show("uncopyable result", () -> p.next() + "" + p.thread() + p.next());
        show("unused uncopyable result", Trips::unusedThread);
        show("calls so far", () -> p.next());
        show("hooks", Trips::hooks);
        show("callback changes an argument", () -> callback(SHARED));
        show("callback changes a field", Trips::field);
        show("another thread changes an argument", () -> handOver(new double[1]));
        show("monitor and interrupt", Trips::monitor);
        show("target moves", Trips::moves);
        show("statics", Trips::statics);
        show("bridge", () -> p.twice(1) + ((Source<String>) p).get(1) + ((Source<String>) p).get(2));
        show("writes", () -> writes(p, 20_000));
        show("writes past the end", () -> overrun(p));
        show("local exception in a loop", () -> localFailure(p));
        show("rows", () -> rows(p));
        show("calls in a loop", () -> calls(p, 0));
        show("call in a loop throws", () -> calls(p, 40));
        show("callback ends a loop", () -> untilTold(p));
        show("loop over nodes", () -> deal(new Place[] {p, q, here}));
        show("no end after a failed call", () -> endless(p));
        show("target moves in a loop", Trips::movesInLoop);
    }

    static double[] chain(Place r, double[] v0, double[] v1, double[] v2, double[] v3) {
        double[] tmp1 = r.add(v0, v1);
        double[] tmp2 = r.add(tmp1, v2);
        return r.add(tmp2, v3);
    }

    static Object look(Place p) {
        String mudName = p.getServer().getName();
        String placeName = p.getName();
        String description = p.getDescription();
        Vector<String> things = p.getThings();
        Vector<String> names = p.getThings();
        Vector<String> exits = p.getExits();
        return List.of(mudName, placeName, description, things, things == names, exits);
    }

    static Object computes(Place p) {
        int x = p.twice(3);
        long y = Math.max(x * 7L, 2) - 1;
        String label = "n" + x + '.' + (y >> 1);
        return p.join(label, (int) y % 5, new Pair(4, "b"), 1.5, "c") + p.twice(label.length());
    }

    static Object deadResults() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        double[] large = p.large();
        int length = p.lengthOf(large);
        return length + " {" + (threads.getCurrentThreadAllocatedBytes() - before < 8L * length) + "}";
    }

    static Object copies() {
        double[] mine = {5};
        boolean shared = p.spoil(mine, mine);
        double[] kept = p.inner();
        p.spoil(kept, mine);
        p.changeInner();
        double first = p.first(mine);
        return List.of(shared, kept[0], first, p.inner()[0]);
    }

    static Object stops() {
        int before = -1;
        int after = -1;
        try {
            before = p.twice(2);
            before = p.twice(before);
            p.fail();
            after = p.next();
            before = 0;
        } catch (IllegalStateException e) {
            return before + " " + after;
        }
        return null;
    }

    static Object line() {
        p.twice(1);
        p.twice(2);
        p.fail();
        return p.next();
    }

    static Object nullVariable(Place nobody) {
        p.next();
        nobody.next();
        return p.next();
    }

    static Object unusedThread() {
        p.next();
        p.thread();
        return null;
    }

    static Object hooks() {
        p.say("before");
        p.take(new Loud());
        p.say("between");
        p.loud();
        p.say("after");
        return null;
    }

    static Object callback(double[] values) {
        Place caller = here;
        Runnable change = () -> caller.changeShared();
        p.run(change);
        double first = p.first(values);
        return first + p.first(values);
    }

    static Object field() {
        p.count(here);
        int seen = counter;
        p.count(here);
        return p.twice(counter) + " " + seen;
    }

    static Object handOver(double[] box) throws Exception {
        Thread writer = new Thread(() -> {
            p.awaitWaiter();
            box[0] = 9;
            p.open();
        });
        writer.start();
        p.awaitOpen();
        double first = p.first(box);
        writer.join();
        return first;
    }

    static Object monitor() {
        synchronized (q) {
            Thread.currentThread().interrupt();
            boolean held = q.isHeld() & !p.isHeld() & q.isHeld();
            return List.of(held, p.interrupted(), q.interrupted(), Thread.interrupted());
        }
    }

    static Object moves() {
        Place wanderer = /** @at 1 */ new Place("tent", null);
        int first = wanderer.node();
        boolean moved = p.move(wanderer, 2);
        int second = wanderer.node();
        boolean again = p.move(wanderer, 0);
        return List.of(first, moved, second, again, wanderer.node(), p.twice(1));
    }

    static Object statics() {
        return p.tripsOfStatics();
    }

    static int square(int i) {
        int sum = 0;
        while (sum < i * (i % 3)) {
            sum += i;
        }
        return sum;
    }

    /** The number of chunks depends on the time, so it is only shown to be small. */
    static String few(long before, int calls) {
        return "{" + (sent() - before < calls / 20) + "}";
    }

    static Object writes(Place r, int n) {
        long before = sent();
        for (int i = 0; i < n; i++) {
            r.cells[i] = square(i);
        }
        return few(before, n) + r.sum();
    }

    static Object overrun(Place r) {
        int i = 0;
        long sum = 0;
        try {
            for (i = 19_990; i < 30_000; i++) {
                sum += i;
                r.cells[i] = 1;
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            return "{}" + e + " " + i + " " + sum + " " + r.sum();
        }
        return null;
    }

    static Object localFailure(Place r) {
        try {
            for (int i = 5; ; i--) {
                r.cells[i] = 60 / i;
            }
        } catch (ArithmeticException e) {
            return "{}" + Arrays.toString(Arrays.copyOfRange(r.cells, 0, 6));
        }
    }

    static Object rows(Place r) {
        long before = sent();
        for (int i = 0; i < 400; i++) {
            double[] row = new double[3];
            for (int j = 0; j < row.length; j++) {
                row[j] = i + j;
            }
            r.grid[i] = row;
            r.grid[i][0] = square(i);
        }
        return few(before, 800) + Arrays.toString(r.grid[399]);
    }

    static Object calls(Place r, int bad) {
        long before = sent();
        int i = 1;
        try {
            for (; i <= 1000; i++) {
                r.log(new Pair(i - bad, "x"));
            }
        } catch (IllegalArgumentException e) {
            return "{}" + i + " " + e.getStackTrace()[1] + " " + r.log.size();
        }
        return few(before, 1000) + r.log.size();
    }

    static Object untilTold(Place r) {
        int calls = 0;
        counter = 0;
        while (counter < 5) {
            r.count(here);
            calls++;
        }
        return "{}" + calls;
    }

    static Object deal(Place[] places) {
        for (int i = 0; i < 9; i++) {
            places[i % 3].say("dealt " + i);
        }
        return null;
    }

    static int collatz(int n) {
        int steps = 0;
        for (; n != 1; steps++) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        }
        return steps;
    }

    static Object endless(Place r) {
        int steps = 0;
        try {
            for (int i = 3; ; i--) {
                r.log(new Pair(i, "y"));
                steps += collatz(i);
            }
        } catch (IllegalArgumentException e) {
            return "{}" + steps;
        }
    }

    static Object movesInLoop() {
        Place wanderer = /** @at 1 */ new Place("cart", null);
        for (int i = 0; i < 300; i++) {
            wanderer.cells[i] = i;
            p.moveAt(wanderer, i);
        }
        return "{}" + wanderer.node() + " " + wanderer.sum();
    }
}

record Pair(int number, String text) {}

final class Loud implements Serializable {
    private void readObject(ObjectInputStream in) {
        System.out.println("read on node " + DistributedRuntime.getMachineID());
    }
}

abstract remote class Source<T> {
    abstract T get(int index);
}

@SuppressWarnings("remote") remote class Place extends Source<String> {
    static int first = 1;
    static int second = 2;

    final String name;
    final Place server;
    final List<Pair> log = new ArrayList<>();
    int[] cells = new int[20_000];
    double[][] grid = new double[400][];
    int count;
    private final double[] inner = {7};
    private final Vector<String> things = new Vector<>(List.of("lamp"));
    private boolean waiting;
    private boolean open;

    Place(String name, Place server) { this.name = name; this.server = server; }

    Place getServer() { return server; }
    String getName() { return name; }
    String getDescription() { return "a " + name; }
    synchronized Vector<String> getThings() { return things; }
    synchronized Vector<String> getExits() { return new Vector<>(List.of("north")); }
    @Override String get(int index) { return name + index; }

    double[] add(double[] a, double[] b) {
        double[] sum = new double[a.length];
        for (int i = 0; i < sum.length; i++) sum[i] = a[i] + b[i];
        return sum;
    }

    int twice(int x) { return 2 * x; }
    int next() { return ++count; }
    int fail() { throw new IllegalStateException(name); }
    Object any() { return "text"; }
    int take(Object value) { return 0; }
    Thread thread() { return Thread.currentThread(); }
    Loud loud() { return new Loud(); }
    void say(String text) { System.out.println(text + " in the " + name); }
    String join(String label, int number, Object... parts) { return label + number + Arrays.toString(parts); }
    double[] large() { return new double[1_000_000]; }
    int lengthOf(double[] values) { return values.length; }
    boolean spoil(double[] a, double[] b) { a[0] = b[0] = -1; return a == b; }
    double[] inner() { return inner; }
    void changeInner() { inner[0]++; }
    double first(double[] values) { return values[0]; }
    void run(Runnable task) { task.run(); }
    void changeShared() { Trips.SHARED[0] = 50; }
    void count(Place caller) { caller.countHere(); }
    @SuppressWarnings("remote") void countHere() { Trips.counter++; }
    boolean isHeld() { return Thread.holdsLock(this); }
    boolean interrupted() { return Thread.interrupted(); }
    int node() { return DistributedRuntime.getMachineID(); }
    boolean move(Place other, int node) { return DistributedRuntime.migrate(other, node); }
    void moveAt(Place other, int i) { if (i % 100 == 50) move(other, (2 + i / 100) % 3); }
    long sum() { return Arrays.stream(cells).asLongStream().sum(); }
    void log(Pair pair) { if (pair.number() == 0) throw new IllegalArgumentException("zero"); log.add(pair); }

    synchronized void awaitWaiter() { while (!waiting) pause(); }
    synchronized void awaitOpen() { waiting = true; notifyAll(); while (!open) pause(); }
    synchronized void open() { open = true; notifyAll(); }
    private void pause() { try { wait(); } catch (InterruptedException e) { throw new IllegalStateException(e); } }

    static synchronized int plus(int x) { return second + x; }

    String tripsOfStatics() {
        long before = Trips.sent();
        int sum = plus(first) + second;
        return sum + "{" + (Trips.sent() - before) + "}";
    }
}
