// oracle: java
import java.util.*;

/** Every form of path, with operands that have side effects, gives what plain Java gives. */
public class PathOrder {
    static StringBuilder trace = new StringBuilder();

    static <T> T note(String text, T value) {
        trace.append(text).append(' ');
        return value;
    }

    static void show(String what, Object value) {
        System.out.println(what + " = " + value + (trace.length() == 0 ? "" : "  after " + trace));
        trace.setLength(0);
    }

    public static void main(String[] args) {
        record Local(int x, int[] ys) {}
        for (int node = 0; node < 2; node++) {
            Box<Local> r = /** @at node */ new Box<>(new Local(4, new int[] {1, 2}));
            Box<Local> none = null;

            show("compound reads first", r.n += r.bump());
            show("long compound", r.wide[1] += r.swapWide());
            show("old array", r.oldWide[1] + " " + r.wide[1]);
            show("postfix", r.wide[0]++ + " " + r.wide[0]-- + " " + --r.wide[0]);
            show("boxed", r.boxed++ + " " + ++r.boxed + " " + (r.boxed += 5) + " " + r.boxed);
            show("boxed element", r.boxes[0]++ + " " + (r.boxes[note("i", 1)] *= 3) + " " + r.boxes[0]);
            show("boxed deep", r.link.weight++ + " " + (r.link.next.weight -= 2.5) + " " + r.link.weight);
            show("char", (r.c += 1) + " " + r.c++ + " " + r.c + " " + (r.chars[0] ^= 32));
            show("narrow", (r.b >>>= 1) + " " + (r.s *= 3.7) + " " + (r.f /= 4) + " " + (r.flags[1] |= true));
            show("string", (r.text += 1) + (r.text += 'c') + (r.text += null) + (r.text += r.n + "x" + 2.5));
            show("string with object", r.text += new StringBuilder("sb"));
            show("object plus", r.any += "!");
            show("chained", r.ints[0] = r.ints[1] = r.n = 7);
            show("chained wide", r.link.big = r.wide[0] = r.link.next.big = 1L << 40);
            show("index first", r.grid[note("i", 1)][note("j", 0)] = note("v", 9));
            show("branches", r.grid[node >= 0 ? 1 : 0][r.n > 3 && r.flags[1] ? 0 : 1]);
            show("nested", r.ints[r.ints[r.link.index] - 7] += r.ints[1]);
            show("increment operand", r.ints[r.link.index++] + r.ints[--r.link.index]);
            show("cast", ((int[]) r.hidden)[0]++ + " " + ((int[]) r.hidden)[note("k", 0)] + " " + ((int[]) (r.hidden)).length);
            show("local class", r.value.x() + " " + r.value.ys()[1] + " " + r.value.x);
            show("call", r.list.add(r.swapList()) + " " + r.list.size() + " " + r.oldList);
            show("final call", r.fixed.add(note("a", "one")) + " " + r.fixed);
            show("statements", r.list.add(switch (node) {
                default -> {
                    try {
                        yield "" + r.ints[99];
                    } catch (RuntimeException e) {
                        yield r.swapList();
                    }
                }
            }) + " " + r.oldList);
            show("null tests", (r.thread == null) + " " + (r.link.next.next != null) + " " + (r.thread instanceof Runnable));
            show("pattern", r.any instanceof String s ? s.length() : -1);
            show("conditional", (node >= 0 ? r.ints : r.grid[0])[0]);
            r.threads.remove(0);
            show("unused result", r.threads.size());
            r.map.merge("k", 2, Integer::sum);
            r.map.merge("k", 3, (a, b) -> a * b);
            r.map.computeIfAbsent("z", String::length);
            show("lambdas", r.map);
            r.fixed.removeIf(text -> text.startsWith("o"));
            show("removed", r.fixed.isEmpty());

            Arrays.fill(r.ints, 3);
            Arrays.fill(r.ints, 1, note("to", 2), r.bump());
            r.ints[0] = 1000;
            Arrays.sort(r.ints);
            show("sorted", Arrays.toString(Arrays.copyOfRange(r.ints, 0, 3)));
            Arrays.sort(r.boxes, Comparator.comparing((Integer i) -> -i));
            show("by comparator", Arrays.toString(r.boxes));
            int[] mine = {5, 6, 7};
            System.arraycopy(mine, 1, r.ints, 0, mine.length - 1);
            System.arraycopy(r.ints, 1, mine, 0, 2);
            System.arraycopy(r.ints, 0, r.ints, 1, 2);
            System.arraycopy(note("src", mine), 0, r.grid[1], note("at", 1), 1);
            System.arraycopy(r.ints, 0, Box.shared, 0, r.ints.length);
            System.arraycopy(mine, 2, Box.shared, 2, 1);
            show("copied", Arrays.toString(mine) + Arrays.toString(r.ints) + r.grid[1][1] + Arrays.toString(Box.shared));
            System.arraycopy(r.grid, 1, r.grid, 0, 1);
            r.grid[0][0] = 77;
            show("rows stay shared", r.grid[1][0]);

            Box.count++;
            show("statics", (Box.count += 2) + " " + Box.count-- + " " + (Box.count *= Box.next()) + " " + (Box.shared[0] <<= 2));
            show("boxed static", Box.total++ + " " + (Box.total += Box.count) + " " + (Box.name += Box.count));

            fails("null root", () -> none.ints[note("i", 0)] = note("v", 1));
            fails("null root, final", () -> none.fixed.add(note("v", "x")));
            fails("null store", () -> none.n = note("v", 1));
            fails("null holder", () -> r.link.next.next.index = note("v", 1));
            fails("null array", () -> r.missing[note("i", 0)] += note("v", 1));
            fails("index", () -> r.ints[note("i", 9)] = note("v", 1));
            fails("compound index", () -> r.ints[9] += note("v", 1));
            fails("cast", () -> ((long[]) r.hidden)[note("i", 0)] = 1);
            fails("store", () -> ((Object[]) r.boxes)[0] = "text");
            fails("division", () -> r.n /= r.link.index);
            fails("range", () -> System.arraycopy(r.ints, 2, mine, 0, 5));
            fails("target range", () -> System.arraycopy(mine, 0, r.ints, 2, 2));
            int zero = 0;
            Integer absent = null;
            fails("step before division", () -> r.grid[5][1 / zero] = 1);
            fails("division after good steps", () -> r.grid[1][1 / zero] = 1);
            fails("step before unboxing", () -> r.grid[5][0] = absent);
            fails("read before division", () -> r.ints[9] += 1 % zero);
            fails("cursor before division", () -> r.grid[note("i", 5)][0] = 1 / zero);
            fails("outer step before inner path", () -> r.link.next.next.next.big = r.grid[5][mine[9] / zero]);
            fails("static step before division", () -> Box.shared[9] -= 1 / zero);
            fails("operand throws", () -> r.ints[Integer.parseInt(note("bad", "x"))] = 1);
        }
    }

    static void fails(String what, Runnable action) {
        try {
            action.run();
            show(what, "no exception");
        } catch (RuntimeException e) {
            show(what, e.getClass().getSimpleName());
        }
    }
}

class Link {
    int index;
    long big;
    Double weight = 1.5;
    Link next;
}

remote class Box<T> {
    static int count;
    static Long total = 0L;
    static String name = "n";
    static int[] shared = new int[3];

    T value;
    int n = 1;
    byte b = -8;
    short s = 1000;
    char c = 'a';
    float f = 1;
    Integer boxed = 1000;
    String text = "t";
    Object any = "any";
    Object hidden = new int[] {3};
    Thread thread = new Thread();
    Integer[] boxes = {1, 2};
    char[] chars = {'x'};
    boolean[] flags = new boolean[2];
    int[] ints = new int[3];
    int[] missing;
    int[][] grid = new int[2][2];
    long[] wide = {10, 20};
    long[] oldWide;
    Link link = new Link();
    List<String> list = new ArrayList<>();
    List<String> oldList;
    final List<String> fixed = new ArrayList<>();
    List<Thread> threads = new ArrayList<>(List.of(thread));
    Map<String, Integer> map = new TreeMap<>();

    Box(T value) {
        this.value = value;
        link.next = new Link();
    }

    static int next() {
        return ++count;
    }

    int bump() {
        n += 100;
        return 2;
    }

    int swapWide() {
        oldWide = wide;
        wide = new long[2];
        return 5;
    }

    String swapList() {
        oldList = list;
        list = new ArrayList<>();
        return "swapped";
    }
}
