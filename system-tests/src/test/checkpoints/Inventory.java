import java.io.*;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.function.IntUnaryOperator;
import jp.lang.*;
import jp.sync.*;

/**
 * One of each kind of thing that a checkpoint can hold. It prints the same after "save" and after "restore". The checkpoint in
 * format-1 was saved by this program, so its classes may only gain fields.
 */
@SuppressWarnings("remote")
public class Inventory {
    enum Colour { RED, GREEN { @Override public String toString() { return "green"; } } }

    record Point(int x, double y) {
        Point { x++; }
    }

    record Label(String text) {}

    record Holder(List<Object> items) {}

    static class Mark {
        int uses;
    }

    static final Mark STOP = new Mark();
    static final Comparator<String> BY_LENGTH = (one, other) -> one.length() - other.length();

    static class Link {
        Link next;
        int value;
    }

    /** Has hooks, and is in a ring with another. */
    static class Hooked implements Serializable {
        Hooked other;
        Link plain = new Link();
        EnumSet<Colour> colours = EnumSet.of(Colour.RED);
        transient List<String> words = new ArrayList<>();

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeObject(new ArrayList<>(words));
        }

        @SuppressWarnings("unchecked")
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            words = new LinkedList<>((List<String>) in.readObject());
        }
    }

    static class Values {
        boolean z = true; byte b = -1; char c = '\uD800'; short s = -2; int i = 3; long j = Long.MIN_VALUE;
        float f = -0f; double d = Double.longBitsToDouble(0x7ff8000000000123L);
        Object[] arrays = {new boolean[] {true, false}, new byte[] {-1}, new char[] {'€'}, new short[] {-3}, new int[][] {{1}, {}},
            new long[] {1L << 40}, new float[] {1.5f}, new double[] {Math.PI}, new String[] {"a", null}};
        Object[] boxes = {true, (byte) 1, 'c', (short) 2, 3, 4L, 5f, 6d, "text €"};
        Object[] jdk = {new BigDecimal("1.50"), LocalDate.of(2000, 1, 2), new UUID(1, 2), Optional.of("x"), OptionalInt.of(4),
            Path.of("a/b"), java.nio.charset.StandardCharsets.UTF_8, int.class, Link[].class, BitSet.valueOf(new long[] {5}),
            new AtomicLong(9), List.of(1, 2), new StringBuilder("built"), new IllegalStateException("kept")};
        Object[] collections = {new ArrayDeque<>(List.of(1, 2)), new LinkedList<>(List.of(3)), new PriorityQueue<>(List.of(5, 4)),
            new LinkedHashSet<>(List.of(9, 8)), new ConcurrentHashMap<>(Map.of(1, 2)), new Vector<>(List.of(6)),
            new EnumMap<>(Map.of(Colour.GREEN, 1))};
        Random random = new Random(1);
        SplittableRandom splittable = new SplittableRandom(2);
        Colour colour = Colour.GREEN;
        Point point = new Point(1, 2);
        Holder ring = new Holder(new ArrayList<>());
        Map<Integer, Integer> roomy = new HashMap<>(256);
        Map<String, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);
        Set<String> sorted = new TreeSet<>(BY_LENGTH);
        Mark stop = STOP;
        String command = "quit";
        Hooked one = new Hooked(), two = new Hooked();
        Set<Colour> alias = one.colours;
        Link chain;
        transient Thread unsaved = Thread.currentThread();

        Values(int depth) {
            ring.items().add(ring);
            for (int key : new int[] {17, 1, 200, 33}) roomy.put(key, key);
            recent.put("a", 1);
            recent.put("b", 2);
            sorted.addAll(List.of("ccc", "a", "bb"));
            one.other = two;
            two.other = one;
            two.plain = one.plain;
            two.words.add("word");
            random.nextGaussian();
            for (int value = 0; value < depth; value++) {
                Link link = new Link();
                link.next = chain;
                link.value = value;
                chain = link;
            }
        }

        void print() {
            say("primitives", z, b, (int) c, s, i, j, f, Long.toHexString(Double.doubleToRawLongBits(d)));
            say("arrays", Arrays.deepToString(arrays).replace("€", "euro"));
            for (Object box : boxes) System.out.print(box.getClass().getSimpleName().charAt(0));
            say("", boxes[8].equals("text €"), Arrays.asList(boxes).subList(0, 8));
            say("jdk", jdk);
            say("collections", collections);
            say("generators", random.nextGaussian(), splittable.nextInt());
            say("enum and records", colour == Colour.GREEN, point, ring.items().get(0) == ring);
            recent.get("a");
            sorted.add("dddd");
            say("orders", roomy.keySet(), recent.keySet(), sorted);
            say("constants", stop == STOP, command == "quit");
            say("hooks", one.other == two, two.other == one, one.plain == two.plain, alias == one.colours, two.words);
            int next = chain.value;
            for (Link link = chain; link != null && link.value == next; link = link.next) next--;
            say("chain", next == -1);
        }
    }

    static remote class Cell {
        static int made;
        static final List<String> LOG = new ArrayList<>();
        static final long SEED = System.nanoTime();
        static final RemoteCounter CALLS = new RemoteCounter();
        static final IntUnaryOperator TWICE = x -> 2 * x;
        @Shared static int scale;

        Cell next;
        int value;
        Map<Key, Integer> byKey = new HashMap<>();
        Set<Key> fixedKeys;
        Bumper bumper = new Bumper();
        int[] counts = new int[1];

        class Bumper {
            void bump() { add(counts); }
        }

        Cell(int value) {
            this.value = value;
            made++;
        }

        void add(int[] to) { to[0]++; }

        int bump() {
            bumper.bump();
            return counts[0];
        }

        void index(Key one, Key other) {
            byKey.put(one, 1);
            byKey.put(other, 2);
            fixedKeys = Set.of(one, other);
        }

        boolean finds(Key key) { return byKey.get(key) == 2 && fixedKeys.contains(key); }

        int scale() { return scale + Settings.size + Settings.TABLE[1]; }
    }

    /** Its hash code needs a call, and a field that the JDK serializes. */
    static remote class Key {
        final LocalDate day;

        Key(int day) { this.day = LocalDate.ofEpochDay(day); }

        @Override public int hashCode() { return day.hashCode(); }
    }

    @Shared
    static class Settings {
        static int size;
        static String label = "new";
        static final int[] TABLE = new int[2];
        static final long STAMP = System.nanoTime();
    }

    @Cached
    static remote class Table {
        int[] values = {1, 2};

        int first() { return values[0]; }

        void raise() { values[0]++; }
    }

    static remote class Worker extends RemoteThread {
        final Barrier barrier;
        final Team.Member member;
        final double[][] grid;
        final int row;
        int sum;

        Worker(Barrier barrier, Team team, double[][] grid, int row) {
            super("worker " + row);
            this.barrier = barrier;
            this.member = team.member(row);
            this.grid = grid;
            this.row = row;
        }

        void fill() { Arrays.fill(grid[row], row + 1); }

        @Override public void run() {
            try {
                grid[row][0] += 10;
                barrier.sync();
                sum = member.allReduce((int) grid[1 - row][0], Team.Op.SUM);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static class State {
        Values values;
        Cell[] cells;
        int[] hashes;
        Map<Cell, Integer> byCell = new HashMap<>();
        String order;
        Key key;
        long seed, stamp;
        Table table;
        Worker[] workers = new Worker[2];
        @Shared double[][] grid = new double[4][600];
        double[] alias;
        @Shared Object[] mixed = new Object[5];
        @Shared long[] flat = new long[1000];
        RemoteLatch latch = new RemoteLatch(3);
        RemoteQueue<Object> queue = new RemoteQueue<>(3);
        RemoteLock lock = new RemoteLock(true);
        Condition condition = lock.newCondition();
    }

    static remote class Filler {
        void fill(long[] flat, int from, int to) {
            for (int i = from; i < to; i++) flat[i] = i;
        }
    }

    static State build(int depth) throws InterruptedException {
        State state = new State();
        state.values = new Values(depth);
        state.cells = new Cell[6 + depth / 100];
        state.hashes = new int[6];
        for (int i = 0; i < state.cells.length; i++) state.cells[i] = new Cell(i);
        for (int i = 0; i < state.cells.length; i++) state.cells[i].next = state.cells[(i + 1) % state.cells.length];
        // The rest of the ring is reached only from node to node.
        state.cells = Arrays.copyOf(state.cells, 6);
        for (int i = 0; i < 6; i++) {
            state.hashes[i] = state.cells[i].hashCode();
            state.byCell.put(state.cells[i], i);
        }
        state.order = state.byCell.values().toString();
        state.key = /** @at 2 */ new Key(7);
        state.cells[1].index(/** @at 0 */ new Key(8), state.key);
        state.cells[1].bump();
        Cell.LOG.add("logged");
        Cell.CALLS.set(41);
        Cell.scale = 100;
        Settings.size = 20;
        Settings.label = "set";
        Settings.TABLE[1] = 3;
        state.seed = Cell.SEED;
        state.stamp = Settings.STAMP;
        state.table = /** @at 1 */ new Table();
        state.table.first();
        DistributedRuntime.migrate(state.key, 1 % DistributedRuntime.getMachineCnt());
        Barrier barrier = BarrierFactory.createBarrier(2);
        Team team = Team.of(2);
        for (int row = 0; row < 2; row++) {
            state.workers[row] = /** @at row + 1 */ new Worker(barrier, team, state.grid, row);
            state.workers[row].fill();
            Filler filler = /** @at row + 1 */ new Filler();
            filler.fill(state.flat, 300 * row, 300 * row + 300);
        }
        state.workers[1].setDaemon(true);
        state.alias = state.grid[1];
        state.mixed[0] = state.mixed;
        state.mixed[1] = state.cells[2];
        state.mixed[2] = new Label("shared");
        state.mixed[3] = Colour.RED;
        state.mixed[4] = new int[0];
        state.latch.countDown();
        state.queue.put(List.of(state.cells[3]));
        return state;
    }

    static void print(State state) throws InterruptedException {
        state.values.print();
        int steps = 0;
        for (Cell cell = state.cells[0]; cell.value == steps; cell = cell.next) steps++;
        say("ring", steps == Cell.made, state.cells[4].next == state.cells[5]);
        for (int i = 0; i < 6; i++) {
            if (state.cells[i].hashCode() != state.hashes[i] || state.byCell.get(state.cells[i]) != i) say("hash code of", i);
        }
        say("keys", state.byCell.values().toString().equals(state.order), state.cells[1].finds(state.key));
        say("own code", state.cells[1].bump());
        say("statics", Cell.LOG.get(0), Cell.CALLS.get(), Cell.TWICE.applyAsInt(2), Settings.label, state.cells[1].scale(),
            Cell.SEED == state.seed, Settings.STAMP == state.stamp);
        state.table.first();
        state.table.raise();
        say("cached", state.table.first());
        for (Worker worker : state.workers) {
            say("thread", worker.getName(), worker.getState(), worker.isDaemon());
            worker.start();
        }
        for (Worker worker : state.workers) worker.join();
        say("grid", state.workers[0].sum, state.alias == state.grid[1], state.alias[0], state.grid[0][599], state.grid[3][5]);
        say("flat", Arrays.stream(state.flat).sum());
        say("mixed", state.mixed[0] == state.mixed, state.mixed[1] == state.cells[2], state.mixed[2], state.mixed[3],
            ((int[]) state.mixed[4]).length);
        state.lock.lock();
        state.condition.signalAll();
        state.lock.unlock();
        say("sync", state.latch.getCount(), state.queue.remainingCapacity(), state.queue.take().equals(List.of(state.cells[3])));
    }

    static void say(String what, Object... values) {
        System.out.println(what + ": " + Arrays.toString(values));
    }

    /** Takes the folder; and to save, how deep the chains are. */
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        State state = args.length > 1 ? build(Integer.parseInt(args[1])) : Checkpoint.restore(folder, State.class).orElseThrow();
        if (args.length > 1) Checkpoint.save(folder, state);
        print(state);
    }
}
