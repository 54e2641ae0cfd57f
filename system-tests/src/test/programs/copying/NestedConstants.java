import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.*;
import jp.lang.*;
import jp.sync.RemoteQueue;

/** Constants keep their identity on each way that a value can take, and in code that was generated before they existed. */
@SuppressWarnings("remote")
public class NestedConstants {
    static final class Task { int size; }
    record Point(int x) {}

    /** Initialized only once the classes of its constants are busy. */
    static class Late {
        static final Task TASK = new Task();
        static final Point POINT = new Point(1);
        static final String TEXT = new String("text");
        static final Integer INT = 1000;
        static final Long LONG = 1000L;
        static final double[] ROW = {1};
        static final Task[] TASKS = {};
        static final ArrayList<String> LIST = new ArrayList<>();
        static final HashMap<String, String> MAP = new HashMap<>();

        static Fields all() { return new Fields(TASK, POINT, TEXT, INT, LONG, ROW, TASKS, LIST, MAP); }

        static int count(Object... values) {
            int count = 0;
            for (Object o : values) {
                if (o == TASK || o == POINT || o == TEXT || o == INT || o == LONG || o == ROW || o == TASKS || o == LIST || o == MAP) count++;
            }
            return count;
        }
    }

    record Fields(Task task, Point point, String text, Integer i, Long l, double[] row, Task[] tasks,
            ArrayList<String> list, HashMap<String, String> map) {
        Object[] all() { return new Object[] {task, point, text, i, l, row, tasks, list, map}; }
    }

    static final class Plain {
        Task task; Point point; String text; Integer i; Long l; double[] row; Task[] tasks;
        ArrayList<String> list; HashMap<String, String> map;

        Plain(Fields f) {
            task = f.task; point = f.point; text = f.text; i = f.i; l = f.l; row = f.row; tasks = f.tasks; list = f.list; map = f.map;
        }

        Object[] all() { return new Object[] {task, point, text, i, l, row, tasks, list, map}; }
    }

    static class Hooked implements Serializable {
        transient Object value;
        Hooked(Object value) { this.value = value; }
        private void writeObject(ObjectOutputStream out) throws IOException { out.writeObject(value); }
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException { value = in.readObject(); }
    }

    static class Carrier extends RuntimeException {
        final Object value;
        Carrier(Object value) { this.value = value; }
    }

    static remote class Worker {
        Object kept;

        <T> T echo(T value) { return value; }
        int count(Task a, Point b, String c, Integer d, Long e, double[] f, Task[] g) { return Late.count(a, b, c, d, e, f, g); }
        int count(Plain plain) { return Late.count(plain.all()); }
        int count(Fields fields) { return Late.count(fields.all()); }
        int countKept() { return Late.count(kept); }
        void raise(Object value) { throw new Carrier(value); }
    }

    static Object caught(Worker worker, Object value) {
        try {
            worker.raise(value);
            return null;
        } catch (Carrier e) {
            return e.value;
        }
    }

    static Object queued(Object value) {
        try {
            RemoteQueue<Object> queue = new RemoteQueue<>();
            queue.put(value);
            return queue.take();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        int last = DistributedRuntime.getMachineCnt() - 1;
        DistributedRuntime.setTarget(last);
        Worker w = new Worker();
        List<Object> many = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            Fields other = new Fields(new Task(), new Point(i), "" + i, i, (long) i, new double[1], new Task[0], new ArrayList<>(), new HashMap<>());
            many.add(other);
            many.add(new Plain(other));
        }
        for (int round = 0; round < 3; round++) w.echo(many);

        Fields all = Late.all();
        System.out.println(w.count(all) + " " + w.count(new Plain(all)) + " " + Late.count(w.echo(all).all()) + " "
                + Late.count(w.echo(new Plain(all)).all()) + " " + Late.count(w.echo(all.all())));
        System.out.println(w.count(all.task, all.point, all.text, all.i, all.l, all.row, all.tasks));
        System.out.println(Late.count(w.echo(new String[] {all.text})[0], w.echo(new double[][] {all.row})[0],
                w.echo(new Integer[] {all.i})[0], w.echo(new Task[] {all.task})[0], w.echo(new Point[] {all.point})[0]));

        List<UnaryOperator<Object>> ways = List.of(
                o -> w.echo(new ArrayList<>(List.of(o))).get(0),
                o -> w.echo(List.of(o)).get(0),
                o -> w.echo(new HashSet<>(Set.of(o))).iterator().next(),
                o -> w.echo(new HashMap<>(Map.of(o, 1))).keySet().iterator().next(),
                o -> w.echo(new HashMap<>(Map.of("key", o))).get("key"),
                o -> w.echo(new TreeMap<>(Map.of(1, o))).get(1),
                o -> w.echo(new LinkedBlockingQueue<>(List.of(o))).peek(),
                o -> w.echo(new ConcurrentSkipListMap<>(Map.of(1, o))).get(1),
                o -> w.echo(new AtomicReference<>(o)).get(),
                o -> w.echo(Optional.of(o)).get(),
                o -> w.echo(new Hooked(o)).value,
                o -> w.<Supplier<Object>>echo(() -> o).get(),
                o -> w.echo(CompletableFuture.completedFuture(o)).join(),
                o -> Async.call(w, far -> far.echo(o)).join(),
                o -> caught(w, o),
                o -> queued(o));
        System.out.println(ways.stream().map(way -> Late.count(Arrays.stream(all.all()).map(way).toArray())).toList());

        // An object that shares a mutable constant with its static variable is not moved.
        for (Object immutable : List.of(all.point, all.text, all.i, all.l)) {
            w.kept = immutable;
            DistributedRuntime.migrate(w, 0);
            DistributedRuntime.migrate(w, last);
            System.out.print(w.countKept());
        }
        System.out.println();
    }
}
