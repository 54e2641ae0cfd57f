package systemtests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Writes a random threaded program that uses shared arrays and has no race. It has two arrays of each type. In each phase, one of
 * the two is only read, and the elements of the other are dealt out among the threads. {@code Meetings.java} ends a phase.
 */
final class RandomSolver {
    private static final int PHASES = 8;
    private static final int KINDS_OF_MEETING = 12;

    /** Primes, so that every stride reaches each element once. They lie around the sizes of blocks. */
    private static final int[] LENGTHS = {11, 61, 509, 1031, 4099, 9001};

    /** How a {@code long} becomes an element, and back. */
    private record Element(String type, String fromLong, String toLong) {
        String array(int which) {
            return type.toLowerCase(Locale.ROOT) + "s" + which;
        }
    }

    private static final List<Element> ELEMENTS = List.of(
            new Element("boolean", "(%s) %% 3 == 0", "(%s ? 1 : 0)"),
            new Element("byte", "(byte) (%s)", "%s"),
            new Element("char", "(char) (%s)", "%s"),
            new Element("short", "(short) (%s)", "%s"),
            new Element("int", "(int) (%s)", "%s"),
            new Element("long", "%s", "%s"),
            new Element("float", "(float) Meetings.odd(%s)", "Float.floatToRawIntBits(%s)"),
            new Element("double", "Meetings.odd(%s)", "(Double.doubleToRawLongBits(%s) >> 40)"),
            new Element("String", "\"s\" + (%s) %% 10", "Objects.hashCode(%s)"));

    private final Random random;
    private final int length;

    /** Which array of each pair, and of the two matrices and the two static numbers, the current phase writes. */
    private int written;

    private RandomSolver(long seed) {
        random = new Random(new Random(seed).nextLong());
        length = LENGTHS[random.nextInt(LENGTHS.length)];
    }

    static String write(String name, long seed) {
        return new RandomSolver(seed).program(name);
    }

    private String program(String name) {
        StringBuilder statics = new StringBuilder();
        StringBuilder creations = new StringBuilder();
        StringBuilder aliases = new StringBuilder();
        List<String> hashes = new ArrayList<>();
        for (Element element : ELEMENTS) {
            for (String array : List.of(element.array(0), element.array(1))) {
                String creation = array + " = new " + element.type + "[N];\n";
                boolean isFinal = random.nextBoolean();
                statics.append("static " + (isFinal ? "final " : "") + element.type + "[] ")
                        .append(isFinal ? creation : array + ";\n");
                creations.append(isFinal ? "" : creation);
                aliases.append(random.nextBoolean() ? "var " + array + " = " + name + "." + array + ";\n" : "");
                hashes.add("Arrays.hashCode(" + array + ")");
            }
        }
        StringBuilder phases = new StringBuilder();
        StringBuilder steps = new StringBuilder();
        for (int phase = 0; phase < PHASES; phase++) {
            phases.append(phase()).append("meetings.meet(" + random.nextInt(KINDS_OF_MEETING) + ", me, rounds);\n");
        }
        for (int step = 0; step < 3; step++) {
            steps.append(stepOfMain());
        }
        return """
                import java.nio.*;
                import java.util.*;
                import jp.lang.*;

                @Shared
                public class %1$s {
                static final int N = %2$d, T = Meetings.THREADS, ROWS = 3 * T, WIDTH = %3$d;
                static final int[] PLACES = new int[N], TOTALS = new int[3];
                static long number0, number1, total;
                static double[][] rows0 = new double[ROWS][WIDTH], rows1;
                %4$s
                static remote class Worker extends Thread {
                final int id; final Meetings meetings; final Meetings.Helper helper; long seen;
                Worker(int id, Meetings meetings, Meetings.Helper helper) { this.id = id; this.meetings = meetings; this.helper = helper; }
                @Override public void run() { try { work(); } catch (InterruptedException e) { throw new AssertionError(e); } }
                void work() throws InterruptedException {
                int from = id * N / T, to = (id + 1) * N / T;
                jp.sync.Team.Member me = meetings.team.member(id);
                int[] rounds = new int[%5$d];
                %6$s%7$s}
                }

                public static void main(String[] args) throws Exception {
                %8$s rows1 = new double[ROWS][];
                for (int i = 0; i < ROWS; i++) rows1[i] = new double[WIDTH];
                for (int i = 0; i < N; i++) PLACES[i] = (int) (i * 7919L %% N);
                Meetings meetings = new Meetings();
                Worker[] workers = new Worker[T];
                for (int i = 0; i < T; i++) workers[i] = /** @at i + %9$d */ new Worker(i, meetings, /** @at 2 * i */ new Meetings.Helper());
                for (Worker worker : workers) worker.start();
                long seen = 0;
                for (Worker worker : workers) { worker.join(); seen = 31 * seen + worker.seen; }
                Meetings.Helper helper = /** @at 1 */ new Meetings.Helper();
                %10$s System.out.println(List.of(seen, total, number0, number1, Arrays.toString(TOTALS),
                Arrays.deepHashCode(rows0), Arrays.deepHashCode(rows1), %11$s));
                }
                }
                """.formatted(
                        name,
                        length,
                        pick(3, 64, 700),
                        statics,
                        KINDS_OF_MEETING,
                        aliases,
                        phases,
                        creations,
                        random.nextInt(3),
                        steps,
                        String.join(", ", hashes));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Each array is written by at most one statement, so that its elements are dealt out in one way. */
    private String phase() {
        written = random.nextInt(2);
        List<String> statements = new ArrayList<>();
        for (Element element : ELEMENTS) {
            if (random.nextInt(3) == 0) {
                statements.add(random.nextInt(3) == 0 ? libraryCall(element) : loop(element));
            }
        }
        statements.add(pick(rows(), rows(), ""));
        statements.add(pick(locked(), calls(), ""));
        statements.add("if (id == %d) number%d += %s;".formatted(random.nextInt(5), written, value("id")));
        statements.add("seen = 31 * seen + " + value("id") + ";");
        Collections.shuffle(statements, random);
        return statements.stream().map(statement -> "{ " + statement + " }\n").collect(Collectors.joining());
    }

    /** A {@code long} that depends on what the phase only reads. */
    private String value(String index) {
        Element element = ELEMENTS.get(random.nextInt(ELEMENTS.size()));
        String place = pick("%s", "(%s + 1) %% N", "N - 1 - %s", "PLACES[%s]", "%s / 2")
                .formatted(index);
        String read = element.toLong.formatted(element.array(1 - written) + "[" + place + "]");
        String other = pick("number%d", "(long) rows%d[" + index + " %% ROWS][" + index + " %% WIDTH]", "%dL");
        return read + " * 3L + " + other.formatted(1 - written) + " + " + index + " * " + random.nextInt(50);
    }

    private String loop(Element element) {
        String array = element.array(written);
        String old = element.toLong.formatted(array + "[i]");
        String store = array + "[i] = " + element.fromLong.formatted(old + " + " + value("i")) + ";";
        return pick(
                        "for (int i = from; i < to; i++) %s",
                        "for (int i = to - 1; i >= from; i -= 3) %s",
                        "for (int i = id; i < N; i += T) %s",
                        "for (int i = id; i < N; i += 7 * T) %s",
                        "for (int k = from; k < to; k++) { int i = PLACES[k]; %s }",
                        "for (int i = 0; i < N; i++) if (i %% T == id) %s",
                        "int i = from; while (i < to) { %s i += 1 + i %% 4; }",
                        "for (int i = from; i < to; i++) { if (i > from + 100) break; %s }",
                        "try { for (int i = id; i < 2 * N; i += T) %s } catch (ArrayIndexOutOfBoundsException e) { seen++; }",
                        "try { for (int i = from; i < to; i++) { %s seen += 9 / (i - (from + to) / 2); } }"
                                + " catch (ArithmeticException e) { seen++; }",
                        "java.util.stream.IntStream.range(from, to).forEach(i -> %s);",
                        "Thread local = new Thread(() -> { for (int i = from; i < to; i++) %s }); local.start(); local.join();")
                .formatted(store)
                .replace(";);", ");");
    }

    private String libraryCall(Element element) {
        String target = element.array(written);
        String source = element.array(1 - written);
        String value = element.fromLong.formatted(value("id"));
        List<String> calls = new ArrayList<>(List.of(
                "Arrays.fill(%s, from, to, %s);".formatted(target, value),
                "System.arraycopy(%s, N - to, %s, from, to - from);".formatted(source, target),
                "System.arraycopy(%1$s, from, %1$s, from + 1, to - from - 1); %1$s[from] = %2$s;"
                        .formatted(target, value),
                "%s[from] = Arrays.copyOfRange(%s, id, N)[3]; seen += Arrays.hashCode(%2$s.clone());"
                        .formatted(target, source)));
        switch (element.type) {
            case "boolean" -> {}
            case "String" -> calls.add("Arrays.asList(%s).set(from, %s);".formatted(target, value));
            default -> {
                String buffer = Character.toUpperCase(element.type.charAt(0)) + element.type.substring(1) + "Buffer";
                calls.add("%s[from] = %s; Arrays.sort(%1$s, from, to);".formatted(target, value));
                calls.add("%s.wrap(%s).put(from, %s).put(to - 1, %1$s.wrap(%s).get(id));"
                        .formatted(buffer, target, value, source));
            }
        }
        return calls.get(random.nextInt(calls.size()));
    }

    /** A thread's rows are those whose index is its own, modulo the number of threads. */
    private String rows() {
        return pick(
                        "for (int r = id; r < ROWS; r += T) { double[] row = W[r], other = R[(r + 1) %% ROWS];"
                                + " for (int j = 1; j < WIDTH; j++) row[j] = (other[j - 1] + other[j]) / 4 + Meetings.odd(%s); }",
                        "for (int r = id; r < ROWS; r += T) for (int j = r %% 2; j < WIDTH; j += 2) W[r][j] -= R[ROWS - 1 - r][j] + (%s) %% 9;",
                        "double[] row = W[id]; W[id] = W[id + T]; W[id + T] = row; row[1] += (%s) %% 9;",
                        "double[] row = R[(id + 1) %% ROWS].clone(); W[id + T] = row; row[0] += (%s) %% 9;",
                        "W[id] = new double[WIDTH]; Arrays.fill(W[id], (%s) %% 9);",
                        "System.arraycopy(new double[][] {W[id + T], W[id + T].clone()}, 1, W, id, 1); W[id][2] = (%s) %% 9;",
                        "for (int r = id; r < ROWS; r += T) Meetings.axpy(W[r], (%s) %% 3, R[r / 2], 1, WIDTH);",
                        "for (double[] row : R) for (double x : row) W[id][0] += x / 1024; seen += %s;")
                .replaceAll("\\bW\\b", "rows" + written)
                .replaceAll("\\bR\\b", "rows" + (1 - written))
                .formatted(value("id"));
    }

    /** The order of the threads does not show in a sum. */
    private String locked() {
        return pick(
                        "for (int k = 0; k < 3; k++) synchronized (TOTALS) { TOTALS[k] += (int) (%s); }",
                        "synchronized (PLACES) { total += %s; }")
                .formatted(value("id"));
    }

    /** Calls that {@code jpc} would aggregate, each of which needs what the one before has written. */
    private String calls() {
        return pick(
                                "long[] cells = helper.cells(); helper.put(0, %s); helper.put(1, cells[0]); helper.put(2, cells[1]);",
                                "helper.put(3, %s); helper.put(4, helper.cells()[3]); helper.cells()[5]++; helper.put(6, helper.cells[5]);",
                                "long[] cells = helper.cells(); cells[7] = %s; for (int k = 8; k < 20; k++) helper.put(k, cells[k - 1]);",
                                "long[] cells = helper.cells(); for (int k = 20; k < 30; k++) { cells[k] += %s; helper.put(k, 1); }")
                        .formatted(value("id"))
                + " seen += Arrays.hashCode(helper.cells());";
    }

    private String stepOfMain() {
        int index = random.nextInt(length);
        return pick(
                        "longs0[%1$d]++; helper.add(longs0, %1$d, seen); seen += longs0[%1$d];\n",
                        "longs1[%1$d]--; Async.run(helper, h -> h.add(longs1, %1$d, 5)).join(); seen += longs1[%1$d];\n",
                        "helper.add(longs0, %1$d, 1); helper.add(longs1, 0, longs0[%1$d]);\n")
                .formatted(index);
    }
}
