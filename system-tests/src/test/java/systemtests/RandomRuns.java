package systemtests;

import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a program of branches, stores and loops that are full of remote calls. The calls print, throw, call back, move their
 * neighbours and change their arguments. Each step shows its variables, and an exception's message and lines. The last line is the
 * number of round trips.
 */
final class RandomRuns {
    private static final String FRAME = """
            import java.util.*;
            %s

            record Box(int number, int[] values) implements java.io.Serializable {}

            class Pair { int number; String text; }

            @SuppressWarnings("remote")
            public class Runs {
                static final int[] SHARED = {1, 2, 3};
                static int field = 1;
                static Node other;
                static Node home;
                static Pair leaked = new Pair();

                static int twist(int x) { return x * 3 + 1; }
                static int digits(int x) { int n = 0; while (x != 0) { x /= 10; n++; } return n; }
                static int shared(int x) { return SHARED[x & 1] + field; }
                static void changed() { System.out.print("callback" + leaked.number + " "); SHARED[0]++; SHARED[1]--; field++; }

                static String show(Exception e) {
                    StringBuilder text = new StringBuilder(e.toString());
                    for (StackTraceElement frame : e.getStackTrace()) {
                        if (!frame.getClassName().contains("$Stub")) {
                            text.append(' ').append(frame.getMethodName()).append(':').append(frame.getLineNumber());
                        }
                    }
                    return text.toString();
                }

                public static void main(String[] args) throws Exception {
                    Node[] nodes = Setup.nodes(args);
                    Node a = nodes[0], b = nodes[1];
            %s        System.out.println(Setup.sent());
                    System.exit(0);
                }
            %s}
            """;

    /** The methods of a node, whether it is a remote object or an exported one. */
    private static final String METHODS = """
                final int id;
                Node next;
                int n;
                int[] cells = new int[8];
                private final int[] kept = {4, 5, 6};

                public int add(int x) { return n = (n + x) % 1000; }
                public long wide(long x) { return x * 31 + id; }
                public double real(double x) { return x / 3 + id; }
                public float single(float x) { return x * 1.5f; }
                public String text(String s) { return s == null ? null : s.length() > 40 ? "t" : s + id; }
                public synchronized int locked(int x) { return ++n + x; }
                public int check(int x) { if (x % 23 == 7) throw new IllegalStateException("bad " + x); return x; }
                public Node next() { return next; }
                public Node self() { return this; }
                public Object any(int x) { return x % 11 == 5 ? "text" : (Object) x; }
                public int[] kept() { kept[0]++; return kept; }
                public int[] bump(int[] v) { v[0]++; return v; }
                public int sum(int[] v, int[] w) { v[1]++; return v[0] + w[1] + v.length; }
                public int open(Box box) { return box.number() + box.values()[0]++; }
                public void changed() { Runs.changed(); }
                public void put(int x) { n += check(x); }
                public void putAll(int[] v) { n += v[0]++; }
                public void tell(int x) { say(check(x)); }
                public void shove(Node who, int where) { move(who, where); }
            """;

    private static final String REMOTE_CLASS = """
            import jp.lang.*;

            @SuppressWarnings("remote")
            class Setup {
                static long sent() { return jp.internal.cluster.Job.current().endpoint().control().requestsSent(); }

                static Node[] nodes(String[] args) {
                    Runs.home = /** @at 0 */ new Node(0);
                    Node a = /** @at 1 */ new Node(1);
                    Node b = /** @at 1 */ new Node(2);
                    Runs.other = /** @at 2 */ new Node(3);
                    a.next = b;
                    b.next = Runs.other;
                    Runs.other.next = Runs.home;
                    return new Node[] {a, b};
                }
            }

            @SuppressWarnings("remote")
            remote class Node {
                static int total;

                Node(int id) { this.id = id; }

                int say(int x) { System.out.print("say" + id + ":" + x + " "); return x; }
                int back(Node to) { to.changed(); return id; }
                void tellBack(Node to) { to.changed(); }
                int move(Node who, int where) { return who == Runs.home || who.id == 0 || !DistributedRuntime.migrate(who, where) ? 0 : 1; }
                String state() { return n + Arrays.toString(cells); }
            """ + METHODS + "}";

    /** The nodes of one client are at the server, except that {@code home} is exported by the client, and {@code other} is no stub. */
    private static final String EXPORTED_CLASS = """
            import java.rmi.*;
            import java.rmi.registry.LocateRegistry;
            import java.rmi.server.UnicastRemoteObject;

            class Setup {
                static final List<Object> KEPT = new ArrayList<>();

                static long sent() throws Exception { return karmi.rmi.internal.RmiEndpoint.get().endpoint().control().requestsSent(); }

                static Node export(int id, Node next) throws RemoteException {
                    KEPT.add(new Servant(id, next));
                    return (Node) UnicastRemoteObject.exportObject((Node) KEPT.get(KEPT.size() - 1), 0);
                }

                static Node[] nodes(String[] args) throws Exception {
                    if (args[0].equals("server")) {
                        LocateRegistry.createRegistry(Integer.parseInt(args[1])).bind("root", export(0, null));
                        System.out.println("ready");
                        System.in.read();
                        System.exit(0);
                    }
                    Node root = (Node) Naming.lookup("//127.0.0.1:" + args[1] + "/root");
                    Runs.home = export(0, null);
                    Node b = root.create(2, Runs.home);
                    Node a = root.create(1, b);
                    Runs.other = new Servant(3, a);
                    return new Node[] {a, b};
                }
            }

            class Servant implements Node {
                static final StringBuilder SAID = new StringBuilder();

                Servant(int id, Node next) { this.id = id; this.next = next; }

                public Node create(int id, Node next) throws RemoteException { return Setup.export(id, next); }
                public int say(int x) { SAID.append("say" + id + ":" + x + " "); return x; }
                public int back(Node to) throws RemoteException { to.changed(); return id; }
                public void tellBack(Node to) throws RemoteException { to.changed(); }
                public int move(Node who, int where) { return where; }
                public String state() { String said = SAID.toString(); SAID.setLength(0); return said + n + Arrays.toString(cells); }
                public int n() { return n; }
                public int cell(int index) { return cells[index]; }
                public void setN(int value) { n = value; }
                public void setCell(int index, int value) { cells[index] = value; }
            """ + METHODS + "}\n";

    private static final String STEP = """
                static void step%d(Node a, Node b, int[] given) throws Exception {
                    int x = 1, y = 2, i = 0;
                    long w = 3;
                    String s = "s";
                    int[] mine = {7, 8}, v = {9, 10};
                    Node c = a;
                    Pair pair = new Pair();
                    int[] out = new int[3];
                    String[] names = new String[2];
                    List<Object> list = new ArrayList<>();
                    StringBuilder text = new StringBuilder();
                    try {
            %s        } catch (Exception e) {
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
        return write(seed, steps, REMOTE_CLASS);
    }

    /** A program for the JDK's RMI, whose arguments are {@code server} or {@code client}, and a port. Calls replace the paths. */
    static String writeForRmi(long seed, int steps) {
        String node = Pattern.compile("public (?:synchronized )?(\\S+ \\w+\\(.*?\\))")
                .matcher(EXPORTED_CLASS)
                .results()
                .map(method -> method.group(1) + " throws RemoteException;\n")
                .collect(Collectors.joining("", "interface Node extends Remote {\n", "}\n"));
        return write(seed, steps, "SETUP")
                .replaceAll("\\.n \\+?= (.*?);", ".setN($1);")
                .replaceAll("\\.cells\\[([^]]*)] = (.*?);", ".setCell($1, $2);")
                .replaceAll("\\.cells\\[([^]]*)]", ".cell($1)")
                .replaceAll("\\.(n|id|cells.length)\\b", ".n()")
                .replaceAll("\\.next\\b(?!\\()", ".next()")
                .replace("Node.total", "field")
                .replace("SETUP", EXPORTED_CLASS + node);
    }

    private static String write(long seed, int steps, String setup) {
        RandomRuns runs = new RandomRuns(seed);
        StringBuilder main = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        for (int i = 0; i < steps; i++) {
            main.append("        step").append(i).append("(a, b, SHARED);\n");
            methods.append(STEP.formatted(i, runs.body(), runs.shown(), runs.shown()));
        }
        return FRAME.formatted(setup, main, methods);
    }

    /** Only some, so that the others are dead. */
    private String shown() {
        StringBuilder shown = new StringBuilder("\"\"");
        for (String variable :
                new String[] {"x", "y", "i", "w", "s", "Arrays.toString(v)", "Arrays.toString(mine)", "(c == b)"}) {
            shown.append(random.nextBoolean() ? " + \" \" + " + variable : "");
        }
        return shown
                + " + (pair == null ? null : pair.number + pair.text) + Arrays.toString(out) + names[0] + names[1] + list + text";
    }

    private String body() {
        StringBuilder body = new StringBuilder();
        for (int left = 2 + random.nextInt(5); left > 0; left--) {
            body.append("            ")
                    .append(random.nextInt(7) == 0 ? loop() : random.nextInt(4) == 0 ? branch(2) : statement())
                    .append('\n');
        }
        return body.toString();
    }

    private String branch(int depth) {
        Supplier<String> arm = () -> depth > 1 && random.nextInt(4) == 0
                ? "{ " + statement() + " " + branch(depth - 1) + " }"
                : random.nextInt(12) == 0 ? word("{ y++; x = y; }", "pair = null;") : statement();
        return random.nextInt(10) == 0
                ? "if (" + condition() + ") return;"
                : "if (" + condition() + ")\n                " + arm.get()
                        + (random.nextBoolean() ? "\n            else " + arm.get() : "");
    }

    private String condition() {
        Supplier<String> relation = () -> word(" < ", " <= ", " == ", " != ", " > ", " >= ");
        return pick(
                () -> number(1) + relation.get() + word("0", "5", "x", "field"),
                () -> "(" + call(1) + " & 1) == 0",
                () -> number(0) + relation.get() + number(0),
                () -> word("w", "x / 0.0", "0f / (y & 1)", "a.real(y)", "b.single(0f / (x & 1))", "a.wide(w)")
                        + relation.get() + "3",
                () -> word("c == b", "c != a", "c != null", "a.text(names[0]) == null", "s.isEmpty()"),
                () -> "(" + condition() + word(" && ", " || ") + condition() + ")");
    }

    private String store() {
        return pick(
                () -> word("pair.number", "out[0]", "out[y & 3]", "out[x & 1]") + " = " + number(1) + ";",
                () -> word("pair.text", "names[0]", "names[y & 1]") + " = " + node(0) + ".text(s);",
                () -> word("list.add(", "text.append(x).append(") + call(1) + ");",
                () -> word("leaked = pair == null ? leaked : pair;", "v = out;", "x = pair.number;", "y = out[0];"));
    }

    private String statement() {
        return pick(
                this::store,
                this::store,
                () -> "s = " + condition() + " ? " + word("\"c\"", "a.text(s)") + " : s;",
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
                () -> "(" + condition() + " ? " + number(depth - 1) + " : " + number(depth) + ")",
                () -> "Node.total");
    }

    private String array(int depth) {
        return depth <= 0
                ? word("mine", "v", "v", "given", "SHARED", "(new int[] {y, 2})")
                : pick(() -> node(0) + ".kept()", () -> node(0) + ".bump(" + array(depth - 1) + ")", () -> array(0));
    }

    private String node(int depth) {
        if (depth > 1 && random.nextInt(6) == 0) {
            return "(" + condition() + " ? " + node(0) + " : " + node(1) + ")";
        }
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
