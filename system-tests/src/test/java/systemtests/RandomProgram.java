package systemtests;

import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes a program of random expressions over fields, paths and statics, in every kind of own and outside code. Only
 * primitives, strings and remote objects are passed, so the program does not depend on copying.
 */
final class RandomProgram {
    private static final String FRAME = """
            import java.util.*;
            import java.util.function.*;

            public class Generated {
                public static void main(String[] args) {
                    Cell r = /** @at 1 */ new Cell(1);
                    r.next = /** @at 2 */ new Cell(2);
                    r.next.next = /** @at 0 */ new Cell(3);
                    r.next.next.next = r;
                    Cell.first = r;
            %s    }

                static void run(int number, Cell r, Supplier<Object> step) {
                    /* move(r.next, number) */ /* move(r, number / 2) */
                    try {
                        System.out.println(number + ": " + step.get());
                    } catch (RuntimeException e) {
                        System.out.println(number + ": " + e.getClass().getName());
                    }
                    System.out.println(r.state() + r.next.state() + r.next.next.state() + Cell.statics());
                }
            %s}

            class Part {
                int x = 1;
                Long boxed = 1L;
                int[] ints = {2, 1, 0};
                Part next;

                int add(int value) { return x += value; }
                public String toString() { return x + " " + boxed + Arrays.toString(ints) + (next == null ? "" : next); }
            }

            remote class Cell {
                static Cell first;
                static int total;
                static long[] longs = {1, 2, 3};
                static final Part FIXED = new Part();

                Cell next;
                int n;
                byte b;
                long w;
                double d;
                char c = 'a';
                Integer boxed = 0;
                String text = "";
                int[] ints = {0, 1, 2};
                short[][] grid = {{1, 2, 0}, {2, 0, 1}, {0, 1}};
                Object hidden = new long[3];
                Part part = new Part();
                final Part fixed = new Part();
                int[] oldInts = ints;
                Part oldPart = part;

                Cell(int n) { this.n = n; part.next = new Part(); }

                /** Replaces what paths lead through, so that the order of evaluation shows. */
                int swap(int tag) {
                    System.out.print("swap" + tag + " ");
                    oldInts = ints;
                    ints = ints.clone();
                    oldPart = part;
                    part = new Part();
                    part.next = tag %% 5 == 0 ? null : new Part();
                    grid[tag %% 2] = grid[tag %% 2].clone();
                    n++;
                    /* move(next, tag) */
                    return tag %% 3;
                }

                Cell self(int tag) { System.out.print("self" + tag + " "); return this; }
                static int tick(int tag) { System.out.print("tick" + tag + " "); longs = longs.clone(); /* move(first, tag) */ return ++total %% 3; }
                static String statics() { return total + Arrays.toString(longs) + FIXED; }

                String state() {
                    text = text.substring(Math.max(0, text.length() - 20));
                    return Arrays.deepToString(new Object[] {n, b, w, d, (int) c, boxed, text, ints, grid, hidden, part, fixed, oldInts, oldPart});
                }
            %s}
            """;

    private enum Place {
        OUTSIDE,
        INSTANCE,
        STATIC
    }

    private final Random random;
    private Place place;
    private int tags;

    private RandomProgram(long seed) {
        this.random = new Random(seed);
    }

    static String write(long seed, int steps) {
        return new RandomProgram(seed).program(steps);
    }

    /** The same program, trying to move its objects between its steps and in the middle of expressions. */
    static String withMoves(String program) {
        return program.replaceAll("/\\* move(\\(.*?\\)) \\*/", "jp.lang.DistributedRuntime.migrate$1;");
    }

    private String program(int steps) {
        StringBuilder main = new StringBuilder();
        StringBuilder outside = new StringBuilder();
        StringBuilder inside = new StringBuilder();
        for (int i = 0; i < steps; i++) {
            int kind = random.nextInt(8);
            place = kind < 2 ? Place.OUTSIDE : kind < 3 ? Place.STATIC : Place.INSTANCE;
            String body = body();
            String lambda = "() -> " + body;
            String inner = "new Supplier<>() { public Object get() " + body.replace("this.", "Cell.this.") + " }";
            String method = "step" + i + "(r)";
            String declared = "step" + i + "(Cell r) ";
            main.append("        run(%d, r, %s);\n"
                    .formatted(
                            i,
                            switch (kind) {
                                case 0, 1 -> "() -> " + method;
                                case 2 -> "() -> Cell." + method;
                                case 3, 4, 5 -> "() -> r.next." + method;
                                default -> "r.next." + method;
                            }));
            (place == Place.OUTSIDE ? outside : inside)
                    .append("    ")
                    .append(
                            switch (kind) {
                                case 0, 1, 2 -> "static Object " + declared + body;
                                case 3 -> "Object " + declared + body;
                                case 4, 5 ->
                                    "Object " + declared + "{ Supplier<Object> s = " + (kind == 4 ? lambda : inner)
                                            + "; return s.get(); }";
                                default ->
                                    "Supplier<Object> " + declared + "{ return " + (kind == 6 ? lambda : inner) + "; }";
                            })
                    .append('\n');
        }
        return FRAME.formatted(main, outside, inside);
    }

    private String body() {
        return "{ int k = 1; int[] mine = {2, 0, 1}; " + statement() + " " + statement() + " return \"\" + " + value(3)
                + " + k + mine[1]; }";
    }

    private String statement() {
        return pick(
                () -> update(2) + ";",
                () -> update(3) + ";",
                () -> "for (k = 0; k < 2; k++) " + update(2) + ";",
                () -> "if (" + value(1) + " > " + value(1) + ") " + update(1) + ";",
                () -> "synchronized (" + monitor() + ") { " + update(1) + "; }",
                () -> object(1) + "text += " + value(2) + ";",
                // Only here, since javac 17 itself fails on a try statement deep inside some expressions.
                () -> object(1) + "grid[" + index(0) + "][1] " + word("+=", "^=")
                        + " switch (k) { default -> { try { yield 4 / " + effect()
                        + "; } catch (ArithmeticException e) { yield 1; } } };",
                () -> "Arrays.fill(" + array(1) + ", " + number(1) + ");",
                () -> "System.arraycopy(" + array(1) + ", " + index(1) + ", " + array(1) + ", " + index(0) + ", "
                        + index(1) + ");");
    }

    private String monitor() {
        return pick(
                () -> object(1) + "next",
                () -> part(1),
                () -> object(1) + "grid[" + index(0) + "]",
                () -> "Cell.class");
    }

    private String update(int depth) {
        return pick(
                () -> variable(depth) + " " + word("+=", "-=", "*=", "/=", "%=") + " " + value(depth - 1),
                () -> integer(depth) + " " + word("=", "^=", "<<=", "|=") + " " + number(depth - 1),
                () -> variable(depth) + word("++", "--"),
                () -> word("++", "--") + variable(depth),
                () -> object(depth) + word("boxed++", "boxed += " + number(depth - 1)),
                () -> word("--", "++") + part(depth) + ".boxed",
                () -> part(depth) + ".add(" + number(depth - 1) + ")");
    }

    private String value(int depth) {
        return depth <= 0
                ? number(0)
                : pick(() -> number(depth), () -> variable(depth), () -> "(" + update(depth) + ")");
    }

    private String number(int depth) {
        if (depth <= 0) {
            return word("0", "1", "2", "7", "k", "mine[k & 1]");
        }
        return pick(
                () -> number(0),
                () -> integer(depth),
                () -> array(depth - 1) + ".length",
                () -> "(" + number(depth - 1) + " " + word("+", "-", "/", "&") + " " + number(depth - 1) + ")",
                () -> "(" + part(depth - 1) + ".next == null ? " + number(depth - 1) + " : " + number(depth - 1) + ")",
                () -> "((Number) (0 + (" + update(depth - 1) + "))).intValue()",
                () -> effect(),
                () -> "(switch (k) { default -> " + number(depth - 1) + "; })");
    }

    private String effect() {
        return pick(() -> object(0) + "swap(" + tags++ + ")", () -> "Cell.tick(" + tags++ + ")", () -> "(k++ & 1)");
    }

    /** Mostly within the bounds of every array. */
    private String index(int depth) {
        return pick(
                () -> word("0", "1"), () -> word("1", "2", "k"), () -> effect(), () -> "(" + number(depth) + " & 1)");
    }

    private String variable(int depth) {
        return pick(
                () -> integer(depth),
                () -> object(depth) + word("b", "w", "d", "c"),
                () -> object(depth) + "grid[" + index(depth - 1) + "][" + index(depth - 1) + "]",
                () -> "((long[]) " + object(depth) + "hidden)[" + index(depth - 1) + "]",
                () -> "Cell.longs[" + index(depth - 1) + "]");
    }

    private String integer(int depth) {
        return pick(
                () -> object(depth) + "n",
                () -> "Cell.total",
                () -> part(depth) + ".x",
                () -> array(depth - 1) + "[" + index(depth - 1) + "]");
    }

    private String array(int depth) {
        return pick(() -> object(depth) + "ints", () -> "(" + part(depth) + ".ints)", () -> "mine");
    }

    private String part(int depth) {
        return pick(() -> object(depth) + word("part", "part", "fixed", "part.next"), () -> "Cell.FIXED");
    }

    /** What stands before a member's name. */
    private String object(int depth) {
        if (place == Place.INSTANCE && random.nextBoolean()) {
            return word("", "this.", "next.");
        }
        return depth > 0 && random.nextInt(4) == 0
                ? "r.self(" + tags++ + ")."
                : word("r.", "r.", "r.next.", "(r.next).next.");
    }

    private String word(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SafeVarargs
    private String pick(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }
}
