package systemtests;

import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes a short program that aliases, keeps and changes arrays, objects, lists and static variables across remote calls.
 * Its plain version always prints the same. With {@code remote}, a copy may or may not show.
 */
final class RandomSharing {
    private static final String FRAME = """
            import java.util.*;

            public class NAME {
                static int count;
                static int[] table = {5, 6};

                public static void main(String[] args) throws Exception {
                    int[] a = {1, 2}, b = {3, 4};
                    int[][] grid = new int[2][2];
                    Box p = new Box(), q = new Box();
                    List<int[]> list = new ArrayList<>(List.of(new int[2]));
                    Keeper k = /** @at 1 */ new Keeper(), m = /** @at 2 */ new Keeper();
            STEPS    }

                static void print(Object value) { System.out.println(value); }
                static int sum(int[] cells) { return cells[0] + 7 * cells[1]; }
                static void bump(int[] cells) { for (int i = 0; i < cells.length; i++) cells[i] += 3; }

                static class Box {
                    int n;
                    int[] cells = {7, 8};
                    int total() { return n + sum(cells); }
                    void grow() { n++; }
                }

                static remote class Keeper {
                    static int[] common = {2, 1};
                    int[] kept = {9, 10};
                    Box box = new Box();
                    List<int[]> all = new ArrayList<>(List.of(new int[2]));

                    void keep(int[] cells) { kept = cells; }
                    void keepClone(int[] cells) { kept = cells.clone(); }
                    void keep(Box other) { box = other; }
                    void keep(List<int[]> others) { all = others; }
                    void takeFrom(Keeper other) { kept = other.kept; }
                    void step() { bump(kept); }
                    void stepBox() { box.grow(); }
                    void stepAll() { for (int[] cells : all) bump(cells); }
                    void change(int[] cells) { cells[0]++; }
                    void change(Box other) { other.cells[1]++; }
                    void extend(List<int[]> others) { others.add(new int[] {4, 4}); }
                    int[] kept() { return kept; }
                    Box box() { return box; }
                    int[] bumped(int[] cells) { bump(cells); return cells; }
                    int read() { return sum(kept); }
                    int read(int[] cells) { return sum(cells); }
                    int readAll() { return all.size() + sum(all.get(0)); }
                    boolean has(int[] cells) { return cells == kept; }
                    int readStatics() { return count + sum(table); }
                    void changeStatics() { count++; }
                    void run(Runnable task) { task.run(); }
                }

                static remote class Worker extends Thread {
                    final int[] in, out;
                    Worker(int[] in, int[] out) { this.in = in; this.out = out; }
                    @Override public void run() { out[1] = sum(in); }
                }
            }
            """;

    private final Random random;
    private int names;

    private RandomSharing(long seed) {
        random = new Random(seed);
    }

    static String write(String name, long seed) {
        RandomSharing writer = new RandomSharing(seed);
        StringBuilder steps = new StringBuilder();
        for (int i = 3 + writer.random.nextInt(8); i > 0; i--) {
            steps.append("        ").append(writer.statement()).append('\n');
        }
        for (int i = 0; i < 3; i++) {
            steps.append("        print(").append(writer.number()).append(");\n");
        }
        return FRAME.replace("NAME", name).replace("STEPS", steps);
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SafeVarargs
    private String anyOf(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }

    private String keeper() {
        return any("k", "k", "m");
    }

    private String box() {
        return random.nextInt(5) > 0 ? any("p", "q") : keeper() + any(".box", ".box()");
    }

    private String variable() {
        return any("a", "a", "a", "b", "b", "p.cells", "grid[0]", "grid[1]", "table");
    }

    private String array() {
        return anyOf(
                this::variable,
                this::variable,
                this::variable,
                () -> box() + ".cells",
                () -> keeper() + any(".kept", ".kept()"),
                () -> anyOf(
                        () -> "list.get(0)",
                        () -> "Keeper.common",
                        () -> "(new int[] {1, 1})",
                        () -> array() + ".clone()",
                        () -> keeper() + ".bumped(" + array() + ")"));
    }

    private String number() {
        return anyOf(
                () -> "sum(" + array() + ")",
                () -> "sum(" + variable() + ")",
                () -> array() + any("[0]", "[1]"),
                () -> box() + any(".n", ".total()"),
                () -> keeper() + any(".read()", ".read()", ".readAll()", ".box.total()"),
                () -> keeper() + ".read(" + array() + ")",
                () -> anyOf(
                        () -> "list.size()",
                        () -> "count",
                        () -> "Arrays.deepToString(grid)",
                        () -> keeper() + ".readStatics()",
                        () -> keeper() + ".has(" + array() + ")",
                        () -> array() + " == " + array()));
    }

    private String statement() {
        return anyOf(
                this::change,
                this::change,
                this::alias,
                this::send,
                this::send,
                this::compound,
                () -> "print(" + number() + ");");
    }

    private String change() {
        return anyOf(
                () -> array() + any("[0]", "[1]") + any("++;", " = 20;", " *= 2;"),
                () -> "bump(" + array() + ");",
                () -> box() + any(".grow();", ".n = 5;"),
                () -> keeper() + any(".step();", ".step();", ".stepBox();", ".stepAll();"),
                () -> anyOf(
                        () -> "count++;",
                        () -> keeper() + ".changeStatics();",
                        () -> "list.add(" + array() + ");",
                        () -> "Arrays.fill(" + array() + ", 11);",
                        () -> "System.arraycopy(" + array() + ", 0, " + array() + ", 0, " + any("1", "2", "a.length")
                                + ");"));
    }

    private String alias() {
        return anyOf(
                () -> variable() + " = " + array() + ";",
                () -> variable() + " = " + array() + ";",
                () -> any("p", "q") + " = " + box() + ";",
                () -> "list.set(0, " + array() + ");",
                () -> array() + "[0] = " + array() + any("[0];", "[1];"));
    }

    private String send() {
        return anyOf(
                () -> keeper() + any(".keep(", ".keep(", ".keepClone(", ".change(") + array() + ");",
                () -> keeper() + any(".keep(", ".change(") + box() + ");",
                () -> any(keeper() + ".kept", "Keeper.common") + " = " + array() + ";",
                () -> keeper() + any(".keep(list);", ".extend(list);", ".takeFrom(m);"));
    }

    private String compound() {
        String name = "v" + names++;
        return anyOf(
                () -> "for (int %1$s = 0; %1$s < 2; %1$s++) { %2$s %3$s }".formatted(name, statement(), statement()),
                () -> "if (args.length %s 0) { %s } else { %s }".formatted(any("==", "!="), statement(), statement()),
                () -> "int[] %1$s = %2$s; %3$s.run(() -> %4$s(%1$s));"
                        .formatted(name, array(), keeper(), any("bump", "sum")),
                () -> "Worker %1$s = new Worker(%2$s, %3$s); %4$s %1$s.start(); %1$s.join(); %5$s"
                        .formatted(
                                name,
                                array(),
                                array(),
                                any("", change()),
                                any("", variable() + " = " + name + ".out;")));
    }
}
