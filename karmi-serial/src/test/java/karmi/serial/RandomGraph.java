package karmi.serial;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** Builds a seeded graph of Serializable values, with sharing and, if asked, cycles through anything. */
@SuppressWarnings({"UnusedMethod", "JdkObsolete"}) // Hooks are reached by reflection.
final class RandomGraph {
    static class Node implements Serializable {
        final int id;
        boolean flag;
        byte tiny;
        short small;
        char letter;
        long large;
        float single;
        double real;
        String text;
        Object left;
        Object right;

        Node(int id) {
            this.id = id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Node node && node.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    static final class Hooked extends Node {
        Object extra;

        Hooked(int id) {
            super(id);
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(id);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            large += in.readInt();
        }
    }

    record Pair(Object first, long number, String label, Object second) implements Serializable {}

    static final class Failure extends Exception {
        Object detail;

        Failure() {
            super("failure", null, true, false);
        }
    }

    private final Random random;
    private final boolean anyCycle;
    private final List<Object> shareable = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private int budget;

    /** Without {@code anyCycle}, no cycle closes on a record or runs through a key: the JDK gets those wrong. */
    private RandomGraph(long seed, int size, boolean anyCycle) {
        this.random = new Random(seed);
        this.budget = size;
        this.anyCycle = anyCycle;
    }

    static Object build(long seed, int size, boolean anyCycle) {
        RandomGraph graph = new RandomGraph(seed, size, anyCycle);
        Object root = graph.list(3, graph::value);
        for (Node node : graph.nodes) {
            if (graph.anyCycle && graph.random.nextInt(3) == 0) {
                node.right = graph.shareable.get(graph.random.nextInt(graph.shareable.size()));
            }
        }
        return root;
    }

    private Object value() {
        if (budget-- <= 0 || random.nextInt(6) == 0) {
            return leaf();
        }
        if (!shareable.isEmpty() && random.nextInt(5) == 0) {
            return shareable.get(random.nextInt(shareable.size()));
        }
        Object value = composite();
        shareable.add(value);
        return value;
    }

    private Object leaf() {
        return switch (random.nextInt(9)) {
            case 0 -> random.nextInt();
            case 1 -> random.nextDouble();
            case 2 -> "text" + random.nextInt(5);
            case 3 -> String.valueOf((char) random.nextInt());
            case 4 -> DayOfWeek.of(1 + random.nextInt(7));
            case 5 -> random.longs(random.nextInt(200)).toArray();
            case 6 -> BigDecimal.valueOf(random.nextLong(), 2);
            case 7 -> new BitSet();
            default -> Node.class;
        };
    }

    private Object composite() {
        int size = random.nextInt(4);
        return switch (random.nextInt(17)) {
            case 0 -> list(size, this::value);
            case 1 -> list(size, this::value).toArray();
            case 2 -> List.copyOf(list(size, this::value));
            case 3 -> new LinkedList<>(list(size, this::value));
            case 4 -> new LinkedHashSet<>(list(size, this::key));
            case 5 -> new HashSet<>(list(size, this::key));
            case 6 -> Set.copyOf(list(size, this::key));
            case 7 -> fill(new LinkedHashMap<>(), size, this::key);
            case 8 -> fill(new TreeMap<>(Collections.reverseOrder()), size, () -> "k" + random.nextInt());
            case 9 -> Collections.unmodifiableCollection(list(size, this::value));
            case 10 -> new LinkedBlockingQueue<>(list(size, this::value));
            case 11, 12 -> new Pair(value(), random.nextLong(), random.nextBoolean() ? "label" : null, value());
            case 13 -> {
                Failure failure = new Failure();
                failure.detail = value();
                yield failure;
            }
            default -> node();
        };
    }

    private Object key() {
        if (!anyCycle) {
            Node key = new Node(-1 - random.nextInt(1000));
            shareable.add(key);
            return key;
        }
        return !nodes.isEmpty() && random.nextBoolean() ? nodes.get(random.nextInt(nodes.size())) : node();
    }

    private Node node() {
        Node node = random.nextInt(3) == 0 ? new Hooked(nodes.size()) : new Node(nodes.size());
        nodes.add(node);
        shareable.add(node);
        node.flag = random.nextBoolean();
        node.tiny = (byte) random.nextInt();
        node.small = (short) random.nextInt();
        node.letter = (char) random.nextInt();
        node.large = random.nextLong();
        node.single = random.nextFloat();
        node.real = random.nextDouble();
        node.text = random.nextBoolean() ? "text" : null;
        node.left = value();
        node.right = random.nextBoolean() ? value() : null;
        if (node instanceof Hooked hooked) {
            hooked.extra = value();
        }
        return node;
    }

    private List<Object> list(int size, Supplier<Object> element) {
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            list.add(element.get());
        }
        return list;
    }

    private Map<Object, Object> fill(Map<Object, Object> map, int size, Supplier<Object> key) {
        for (int i = 0; i < size; i++) {
            map.put(key.get(), value());
        }
        return map;
    }
}
