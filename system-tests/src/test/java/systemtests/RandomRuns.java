package systemtests;

import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes a program of straight-line code and loops that are full of remote calls. The calls print, throw, call back, move their
 * neighbours and change their arguments. Each step shows its variables, and an exception's message and lines. The last line is the
 * number of round trips.
 */
final class RandomRuns {
    private static final String FRAME = """
            import java.util.*;
            import jp.lang.*;

            @SuppressWarnings("remote")
            public class Runs {
                static final int[] SHARED = {1, 2, 3};
                static int field = 1;
                static Node other;
                static Node home;

                static long sent() { return jp.internal.cluster.Job.current().endpoint().control().requestsSent(); }

                static int twist(int x) { return x * 3 + 1; }
                static int digits(int x) { int n = 0; while (x != 0) { x /= 10; n++; } return n; }
                static int shared(int x) { return SHARED[x & 1] + field; }

                static String show(RuntimeException e) {
                    StringBuilder text = new StringBuilder(e.toString());
                    for (StackTraceElement frame : e.getStackTrace()) {
                        text.append(' ').append(frame.getMethodName()).append(':').append(frame.getLineNumber());
                    }
                    return text.toString();
                }

                public static void main(String[] args) {
                    home = /** @at 0 */ new Node(0);
                    Node a = /** @at 1 */ new Node(1);
                    Node b = /** @at 1 */ new Node(2);
                    other = /** @at 2 */ new Node(3);
                    a.next = b;
                    b.next = other;
                    other.next = home;
            %s        System.out.println(sent());
                }
            %s}

            record Box(int number, int[] values) {}

            @SuppressWarnings("remote")
            remote class Node {
                static int total;
                final int id;
                Node next;
                int n;
                int[] cells = new int[8];
                private final int[] kept = {4, 5, 6};

                Node(int id) { this.id = id; }

                int add(int x) { return n = (n + x) %% 1000; }
                long wide(long x) { return x * 31 + id; }
                double real(double x) { return x / 3 + id; }
                float single(float x) { return x * 1.5f; }
                String text(String s) { return s.length() > 40 ? "t" : s + id; }
                int say(int x) { System.out.print("say" + id + ":" + x + " "); return x; }
                synchronized int locked(int x) { return ++n + x; }
                int check(int x) { if (x %% 23 == 7) throw new IllegalStateException("bad " + x); return x; }
                Node next() { return next; }
                Node self() { return this; }
                Object any(int x) { return x %% 11 == 5 ? "text" : (Object) x; }
                int[] kept() { kept[0]++; return kept; }
                int[] bump(int[] v) { v[0]++; return v; }
                int sum(int[] v, int[] w) { v[1]++; return v[0] + w[1] + v.length; }
                int open(Box box) { return box.number() + box.values()[0]++; }
                int back(Node to) { to.changed(); return id; }
                void changed() { System.out.print("callback "); Runs.SHARED[0]++; Runs.SHARED[1]--; Runs.field++; }
                int move(Node who, int where) { return who == Runs.home || who.id == 0 || !DistributedRuntime.migrate(who, where) ? 0 : 1; }
                void put(int x) { n += check(x); }
                void putAll(int[] v) { n += v[0]++; }
                void tell(int x) { say(check(x)); }
                void tellBack(Node to) { to.changed(); }
                void shove(Node who, int where) { move(who, where); }
                String state() { return n + Arrays.toString(cells); }
            }
            """;

    private static final String STEP = """
                static void step%d(Node a, Node b, int[] given) {
                    int x = 1, y = 2, i = 0;
                    long w = 3;
                    String s = "s";
                    int[] mine = {7, 8}, v = {9, 10};
                    Node c = a;
                    try {
            %s        } catch (RuntimeException e) {
                        System.out.print(show(e) + " " + %s);
                    }
                    System.out.println(" " + %s + " " + a.state() + b.state() + other.state() + Node.total + " " + field);
                }
            """;

    private final Random random;

    private RandomRuns(long seed) {
        random = new Random(seed);
    }

    static String write(long seed, int steps) {
        RandomRuns runs = new RandomRuns(seed);
        StringBuilder main = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        for (int i = 0; i < steps; i++) {
            main.append("        step").append(i).append("(a, b, SHARED);\n");
            methods.append(STEP.formatted(i, runs.body(), runs.shown(), runs.shown()));
        }
        return FRAME.formatted(main, methods);
    }

    /** Only some, so that the others are dead. */
    private String shown() {
        StringBuilder shown = new StringBuilder("\"\"");
        for (String variable :
                new String[] {"x", "y", "i", "w", "s", "Arrays.toString(v)", "Arrays.toString(mine)", "(c == b)"}) {
            shown.append(random.nextBoolean() ? " + \" \" + " + variable : "");
        }
        return shown.toString();
    }

    private String body() {
        StringBuilder body = new StringBuilder();
        for (int left = 2 + random.nextInt(5); left > 0; left--) {
            body.append("            ")
                    .append(random.nextInt(7) == 0 ? loop() : statement())
                    .append('\n');
        }
        return body.toString();
    }

    private String statement() {
        return pick(
                () -> word("x", "y") + " = " + number(2) + ";",
                () -> word("x", "y") + " " + word("=", "+=") + " " + call(1) + ";",
                () -> call(2) + ";",
                () -> "w = " + node(1) + ".wide(" + word("w", "w >>> x", "w % y", "-w << 33") + " "
                        + word("+", "*", "^") + " " + number(1) + ");",
                () -> "w = (long) " + node(0) + ".real(" + node(0) + ".single(" + number(1) + " " + word("/", "%", "-")
                        + " 7f) " + word("*", "%", "+") + " (double) w);",
                () -> "s = " + node(1) + ".text(s + " + word("x", "(char) (65 + (y & 7))", "w", "'c'") + ");",
                () -> "v = " + array(1) + ";",
                () -> "c = " + node(2) + ";",
                () -> word("x++;", "y = x;", "mine[0] = x;", "field = y & 7;"),
                () -> node(1) + word(".n = ", ".n += ", ".cells[y & 7] = ") + number(1) + ";");
    }

    private String loop() {
        StringBuilder body = new StringBuilder();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            body.append("\n                ").append(inLoop());
        }
        return pick(
                () -> "for (i = 0; i < " + word("3", "6", "9", "(field & 7)") + "; i++) {" + body + " }",
                () -> "i = 0; do { i++;" + body + " } while (i < 5);",
                () -> "for (int e : mine) for (i = 0; i < 4; i++) { y += e;" + body + " }");
    }

    private String inLoop() {
        String target = word("a", "a", "b", "c", "other", "home", "(i < 3 ? a : b)");
        return pick(
                () -> target + ".cells[" + word("i", "i", "i & 3") + "] = " + local() + ";",
                () -> target + ".cells[i & 7] = " + local() + ";",
                () -> target + word(".put(", ".tell(") + local() + ");",
                () -> target + ".putAll(" + word("mine", "given", "new int[] {i}") + ");",
                () -> "if (i == " + random.nextInt(5) + ") "
                        + word(
                                "break;",
                                target + ".tellBack(home);",
                                target + ".shove(b, " + word("0", "1", "1", "2") + ");"),
                () -> word("x += ", "w ^= ", "Node.total = ") + local() + ";");
    }

    private String local() {
        return word(
                "i",
                "x + i",
                "twist(i)",
                "digits(x * i)",
                "shared(i)",
                "given[i & 1]",
                "field",
                "60 / (i - 7)",
                "s.length()");
    }

    private String call(int depth) {
        return pick(
                () -> node(depth) + word(".add(", ".add(", ".say(", ".check(", ".locked(") + number(depth - 1) + ")",
                () -> node(depth) + ".add(" + number(depth - 1) + ")",
                () -> node(depth) + ".sum(" + array(depth - 1) + ", " + array(depth - 1) + ")",
                () -> node(0) + ".open(new Box(" + word("1", "x") + ", " + word("mine", "given") + "))",
                () -> node(0) + word(".back(home)", ".back(home)", ".move(b, " + word("0", "1", "1", "2") + ")"));
    }

    private String number(int depth) {
        if (depth <= 0) {
            return word("x", "y", "5", "0", "field", "given[0]", "mine[1]", "twist(y)", "shared(x)", "s.length()");
        }
        return pick(
                () -> call(depth),
                () -> call(depth),
                () -> node(depth) + word(".n", ".id", ".cells[x & 7]", ".cells.length"),
                () -> "(" + number(depth - 1) + " " + word("+", "-", "*", "/", "%", "<<", ">>>", "&") + " "
                        + number(depth - 1) + ")",
                () -> word("(byte) ", "(short) ", "-", "Math.abs") + "(" + call(depth) + ")",
                () -> "(Integer) " + node(0) + ".any(" + number(depth - 1) + ")",
                () -> array(depth) + word("[1]", "[y & 1]", ".length"),
                () -> "Node.total");
    }

    private String array(int depth) {
        return depth <= 0
                ? word("mine", "v", "v", "given", "SHARED", "(new int[] {y, 2})")
                : pick(() -> node(0) + ".kept()", () -> node(0) + ".bump(" + array(depth - 1) + ")", () -> array(0));
    }

    private String node(int depth) {
        return depth <= 0 || random.nextInt(3) > 0
                ? word("a", "a", "a", "a", "b", "b", "c", "other", "home")
                : node(depth - 1) + word(".next()", ".next", ".self()");
    }

    private String word(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SafeVarargs
    private String pick(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }
}
