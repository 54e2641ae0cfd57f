import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;
import jp.lang.*;

/** Prints where each object's reads run, and what two of them give. That must be what plain Java gives. It needs -Djp.profile=true. */
@SuppressWarnings("remote")
public class Changing {
    static final List<int[]> REGISTRY = new ArrayList<>();
    static final Map<String, Integer> DEFAULTS = Map.of("a", 1, "b", 2);
    static final Comparator<String> BY_LENGTH = Comparator.comparing(String::length);
    static final int[] SQUARES = {0, 1, 4};
    static int perNode;

    static void show(Subject subject) {
        long before = Traffic.of(0).cachedReads();
        Object first = subject.read();
        Object second = subject.read();
        boolean copy = Traffic.of(0).cachedReads() > before;
        subject.meddle();
        System.out.println(subject.getClass().getSimpleName() + ": " + (copy ? "copy " : "home ") + first + " " + second + " " + subject.atHome());
    }

    public static void main(String[] args) throws Exception {
        DistributedRuntime.setTarget(1);
        List.of(new Table(), new Grid(), new Report(), new Searching(), new Shapes(), new Sorted(), new PresizedLookup())
                .forEach(Changing::show);
        List.of(new Recent(), new WrappedRecent(), new BoundedRecent(), new Lazy(), new SelfOrganizing(), new Counted(new Counter()), new Supplied(),
                        new Drawing(), new Sorting(), new Entries(), new Draining(), new Aliased(), new Hashing(), new Tallying(),
                        new Presized(), new ChangedKey(), new PerNode(), new Calling(new Ticket()), new Remembering(),
                        new Wrapped(), new Overridden(), new Unread())
                .forEach(Changing::show);

        Visited visited = new Visited();
        visited.visit(list -> list.add(1));
        System.out.println("lambda argument: " + visited.atHome());

        Progress registered = new Progress();
        registered.offer(part -> REGISTRY.add(part));
        registered.read();
        new Neighbour().raiseAll();
        System.out.println("reached from a static: " + registered.read());

        Threaded threaded = new Threaded();
        threaded.read();
        new Neighbour().release();
        while (threaded.read().equals(0)) Thread.onSpinWait();
        System.out.println("changed by a thread: " + threaded.read());
    }

    @Cached
    abstract static remote class Subject {
        abstract Object read();
        void meddle() {}
        Object atHome() { return read(); }
    }

    // These are cached.

    static remote class Table extends Subject {
        final Map<String, Integer> prices = new HashMap<>(DEFAULTS);
        final Map<String, Integer> view = Collections.unmodifiableMap(new LinkedHashMap<>(new TreeMap<>(DEFAULTS)));

        @ReadOnly synchronized Object read() {
            int total = 0;
            for (Map.Entry<String, Integer> entry : prices.entrySet()) total += entry.getValue();
            return total + prices.getOrDefault("c", SQUARES[2]) + view.get("a") + DEFAULTS.get("b");
        }
        void meddle() { prices.put("c", 10); }
    }

    static remote class Grid extends Subject {
        final double[][] cells = {{1, 2}, {3, 4}};

        @ReadOnly Object read() {
            double[][] turned = new double[2][2];
            for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) turned[j][i] = cells[i][j];
            double[] row = cells[1].clone();
            row[1] = cells[0][0];
            Arrays.sort(row);
            return Arrays.toString(turned[0]) + Arrays.toString(row);
        }
    }

    record Item(String name, int price) {}

    static remote class Report extends Subject {
        final List<Item> items = new ArrayList<>(List.of(new Item("tea", 3), new Item("cake", 5)));
        int least = 1;

        @ReadOnly synchronized Object read() {
            List<String> names = items.stream().filter(item -> item.price() > least).map(Item::name).collect(Collectors.toList());
            List<String> sorted = new ArrayList<>(names);
            sorted.sort(BY_LENGTH.reversed());
            int[] sum = {0};
            items.forEach(item -> sum[0] += item.price());
            StringBuilder text = new StringBuilder();
            for (Item item : items) text.append(item.name().charAt(0));
            if (items.isEmpty()) throw new IllegalStateException(String.format("none of %s", items));
            return sorted + " " + sum[0] + text;
        }
    }

    static class Tree implements Iterable<Integer> {
        int key;
        Tree next;

        Tree(int key, Tree next) { this.key = key; this.next = next; }
        boolean has(int wanted) { return key == wanted || (next != null && next.has(wanted)); }
        void set(int other) { key = other; }

        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                Tree at = Tree.this;
                public boolean hasNext() { return at != null; }
                public Integer next() { int found = at.key; at = at.next; return found; }
            };
        }
    }

    static remote class Searching extends Subject {
        final Tree tree = new Tree(1, new Tree(2, null));

        @ReadOnly Object read() { int sum = 0; for (int key : tree) sum += key; return tree.has(2) + "" + sum; }
        void meddle() { tree.set(5); }
    }

    interface Source { int next(); }
    record Fixed(int next) implements Source {}
    static class Counter implements Source { int count; public int next() { return ++count; } }
    static remote class Ticket { int count; int next() { return ++count; } }

    enum Unit {
        DOZEN { int times(int n) { return 12 * n; } };
        abstract int times(int n);
    }

    static remote class Shapes extends Subject {
        final Source source = new Fixed(7);
        final IntUnaryOperator twice = n -> 2 * n;

        @ReadOnly Object read() { return Unit.DOZEN.times(twice.applyAsInt(source.next())); }
    }

    static remote class Sorted extends Subject {
        final TreeMap<String, Integer> ranks = new TreeMap<>((a, b) -> b.compareTo(a));
        { ranks.putAll(DEFAULTS); }

        @ReadOnly Object read() { return ranks.firstKey() + ranks.tailMap("a").size(); }
    }

    static Map<Integer, Integer> presized() {
        Map<Integer, Integer> map = new HashMap<>(64);
        map.put(2, 0);
        map.put(17, 1);
        return map;
    }

    static remote class PresizedLookup extends Subject {
        final Map<Integer, Integer> map = presized();

        @ReadOnly Object read() { return map.get(17); }
    }

    // These are not. Their changes go through other classes, or are hidden from jpc in other ways.

    static remote class Recent extends Subject {
        final Map<String, Integer> map = make();
        { map.put("a", 1); map.put("b", 2); }

        Map<String, Integer> make() { return new LinkedHashMap<>(16, .75f, true); }
        @ReadOnly Object read() { return map.get("a"); }
        Object atHome() { return map.toString(); }
    }

    static remote class WrappedRecent extends Recent {
        Map<String, Integer> make() { return Collections.synchronizedMap(super.make()); }
    }

    static class Lru extends LinkedHashMap<String, Integer> {
        Lru() { super(16, .75f, true); }
        protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2; }
    }

    static remote class BoundedRecent extends Recent {
        Map<String, Integer> make() { return new Lru(); }
    }

    static remote class Lazy extends Subject {
        final Memo memo = new Memo();

        @ReadOnly Object read() { return memo.get(); }
        Object atHome() { return memo.computed; }
    }

    static remote class SelfOrganizing extends Subject {
        final List<Integer> list = new MoveToFront();

        @ReadOnly Object read() { return list.get(1); }
    }

    static remote class Counted extends Subject {
        final Source source;

        Counted(Source source) { this.source = source; }
        @ReadOnly Object read() { return Helpers.next(source::next); }
    }

    static remote class Supplied extends Subject {
        final IntSupplier next = new AtomicInteger()::incrementAndGet;

        @ReadOnly Object read() { return next.getAsInt(); }
    }

    static remote class Drawing extends Subject {
        final Random random = new Random(1);

        @ReadOnly Object read() { return Helpers.shuffled(random); }
    }

    static remote class Sorting extends Subject {
        final int[] numbers = {3, 1, 2};

        @ReadOnly Object read() { return Helpers.median(numbers); }
        Object atHome() { return numbers[0]; }
    }

    static remote class Entries extends Subject {
        final Map<String, Integer> map = new TreeMap<>(DEFAULTS);

        @ReadOnly Object read() { return map.entrySet().stream().mapToInt(entry -> entry.setValue(entry.getValue() + 1)).sum(); }
    }

    static remote class Draining extends Subject {
        final List<Deque<Integer>> queues = List.of(new ArrayDeque<>(List.of(1, 2, 3)));

        @ReadOnly Object read() { return queues.stream().map(Deque::pop).toList(); }
    }

    static remote class Aliased extends Subject {
        final int[] count = {0};

        @ReadOnly Object read() { int[][] holder = {count}; return ++holder[0][0]; }
    }

    static remote class Hashing extends Subject {
        final List<Object> parts = List.of(new Memo());

        @ReadOnly Object read() { return parts.toString(); }
    }

    static remote class Tallying extends Subject {
        final LongAdder reads = new LongAdder();

        @ReadOnly Object read() { return Helpers.tally(reads); }
    }

    static remote class Presized extends PresizedLookup {
        @ReadOnly Object read() { return map.keySet().toString(); }
    }

    static remote class ChangedKey extends Subject {
        final Set<List<Integer>> keys = new HashSet<>();
        { List<Integer> key = new ArrayList<>(); keys.add(key); key.add(1); }

        @ReadOnly Object read() { return keys.contains(List.of(1)); }
    }

    static remote class PerNode extends Subject {
        { perNode = 5; }

        @ReadOnly Object read() { return perNode; }
    }

    static remote class Calling extends Subject {
        final IntSupplier next;

        Calling(Ticket source) { next = source::next; }
        @ReadOnly Object read() { return next.getAsInt(); }
    }

    static remote class Remembering extends Subject {
        final Map<String, Integer> seen = new HashMap<>();
        final Comparator<String> order = Comparator.comparing(counting(seen));

        static Function<String, Integer> counting(Map<String, Integer> seen) { return word -> seen.merge(word, 1, Integer::sum); }
        @ReadOnly Object read() { return order.compare("a", "a"); }
        Object atHome() { return seen; }
    }

    static remote class Wrapped extends Subject {
        final List<Integer> list = Collections.unmodifiableList(new MoveToFront());

        @ReadOnly Object read() { return list.get(1); }
    }

    /** Its read leaves the lists alone, so only the check itself could iterate them. */
    static remote class Unread extends Subject {
        final List<Integer> wrapped = Collections.synchronizedList(new MoveToFront());
        final Rotating extended = new Rotating();
        final Set<String> names = new HashSet<>(Set.of("a"));
        int version;

        @ReadOnly Object read() { return version; }
        Object atHome() { return wrapped.get(0) + " " + extended.get(0); }
    }

    static remote class Hooked extends Subject {
        final int[] count = {0};

        int hook() { return 0; }
        @ReadOnly Object read() { return hook(); }
    }

    static remote class Overridden extends Hooked {
        int hook() { return Helpers.raise(count); }
    }

    static remote class Visited extends Subject {
        final List<Integer> list = new ArrayList<>();

        @ReadOnly void visit(Consumer<List<Integer>> visitor) { visitor.accept(list); }
        Object read() { return list; }
    }

    interface Listener { void take(int[] part); }

    static remote class Progress extends Subject {
        final int[] done = {0};

        void offer(Listener listener) { listener.take(done); }
        Object read() { return done[0]; }
    }

    static final CountDownLatch GO = new CountDownLatch(1);

    static remote class Threaded extends Subject {
        final AtomicInteger done = new AtomicInteger();
        { Helpers.later(done); }

        @ReadOnly Object read() { return done.get(); }
    }

    static remote class Neighbour {
        void raiseAll() { REGISTRY.forEach(part -> part[0]++); }
        void release() { GO.countDown(); }
    }
}

class Memo {
    int computed;

    int get() { return computed == 0 ? computed = 42 : computed; }
    public String toString() { return "#" + ++computed; }
}

class Rotating extends ArrayList<Integer> {
    Rotating() { super(List.of(1, 2, 3, 4, 5, 6, 7)); }

    public Iterator<Integer> iterator() { add(remove(0)); return super.iterator(); }
}

class MoveToFront extends AbstractList<Integer> implements java.io.Serializable {
    private final int[] values = {1, 2};

    public int size() { return values.length; }
    public Integer get(int index) { int found = values[index]; values[index] = values[0]; return values[0] = found; }
}

@SuppressWarnings("remote")
class Helpers {
    static int next(IntSupplier source) { return source.getAsInt(); }
    static int median(int[] numbers) { Arrays.sort(numbers); return numbers[numbers.length / 2]; }
    static int raise(int[] count) { return ++count[0]; }
    static long tally(LongAdder adder) { adder.increment(); return adder.sum(); }

    static List<Integer> shuffled(Random random) {
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
        Collections.shuffle(list, random);
        return list;
    }

    static void later(AtomicInteger done) {
        new Thread(() -> {
            try {
                Changing.GO.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            done.set(100);
        }).start();
    }
}
