package bench.serial;

import bench.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The graphs that are measured. The last four are the shapes of the C-RMI thesis. */
enum Shape {
    INTS("32 ints"),
    RECORDS("list of 1000 records"),
    MAP("map of 1000"),
    TREE_500("tree of 500"),
    TREE_50000("tree of 50,000"),
    PARTLY_MIXED("tree of 50,000 in 31 classes"),
    MIXED("tree of 500 in 500 classes"),
    LIST("doubly linked list of 5,000");

    final String title;

    Shape(String title) {
        this.title = title;
    }

    /** A quick run leaves out the trees of many classes, which take Fory long to compile. */
    boolean isSelected(Options options, String row) {
        return hasManyClasses() ? options.selectsExtra(row) : options.selects(row);
    }

    boolean hasManyClasses() {
        return this == PARTLY_MIXED || this == MIXED;
    }

    /** Builds the graph, and lists the program's classes in it. Uses no lambda, since a cold start is timed over it. */
    Object build(ClassLoader loader, List<Class<?>> classes) throws ReflectiveOperationException {
        Collections.addAll(classes, Ints.class, Trade.class, Node.class, ListNode.class);
        int generated = this == MIXED ? NodeClasses.COUNT : this == PARTLY_MIXED ? 31 : 0;
        List<Class<?>> kinds = new ArrayList<>();
        for (int i = 0; i < generated; i++) {
            kinds.add(loader.loadClass(NodeClasses.PREFIX.concat(Integer.toString(i))));
        }
        classes.addAll(kinds);
        return switch (this) {
            case INTS -> new Ints();
            case RECORDS -> records();
            case MAP -> map();
            case TREE_500 -> tree(500);
            case TREE_50000 -> tree(50_000);
            case PARTLY_MIXED -> subtree(1, 50_000, kinds);
            case MIXED -> subtree(1, 500, kinds);
            case LIST -> list(5_000);
        };
    }

    private static List<Trade> records() {
        List<Trade> trades = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            trades.add(new Trade(i, "symbol" + i, 3 * i, i / 8.0));
        }
        return trades;
    }

    private static Map<String, Integer> map() {
        Map<String, Integer> map = new HashMap<>();
        for (int i = 0; i < 1000; i++) {
            map.put("key" + i, i);
        }
        return map;
    }

    static Node tree(int size) throws ReflectiveOperationException {
        return subtree(1, size, List.of());
    }

    /** Nodes are numbered level by level from 1. With fewer classes than nodes, each level has two of its own. */
    private static Node subtree(int number, int size, List<Class<?>> kinds) throws ReflectiveOperationException {
        int level = 31 - Integer.numberOfLeadingZeros(number);
        int kind = kinds.size() == size ? number - 1 : 2 * level - 1 + number % 2;
        Node node = kinds.isEmpty()
                ? new Node()
                : (Node) kinds.get(kind).getConstructor().newInstance();
        node.value = number;
        node.left = 2 * number <= size ? subtree(2 * number, size, kinds) : null;
        node.right = 2 * number < size ? subtree(2 * number + 1, size, kinds) : null;
        return node;
    }

    static ListNode list(int size) {
        ListNode head = new ListNode();
        for (int i = 1; i < size; i++) {
            ListNode link = new ListNode();
            link.value = i;
            link.next = head;
            head.previous = link;
            head = link;
        }
        return head;
    }

    /** A digest of a graph, to show that a contender really brings it across. */
    static long digest(@Nullable Object graph) {
        if (graph instanceof Node node) {
            return node.value + node.getClass().getName().hashCode() + 31 * digest(node.left) + 37 * digest(node.right);
        }
        if (graph instanceof ListNode head) {
            long sum = 0;
            for (ListNode link = head; link.next != null && link.next.previous == link; link = link.next) {
                sum = 31 * sum + link.value;
            }
            return sum;
        }
        return graph instanceof Ints ints ? ints.a0 + ints.d6 : Objects.hashCode(graph);
    }
}
