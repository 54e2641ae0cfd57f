package jp.internal.checks.insert;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes a class of seeded random loop nests over the arrays of {@code Shapes}. Some of them end by an exception. */
final class RandomLoops {
    private final Random random;
    private final List<String> counters = new ArrayList<>();
    private int names;

    private RandomLoops(long seed) {
        random = new Random(seed);
    }

    static String source(String name, long seed, int methods) {
        RandomLoops loops = new RandomLoops(seed);
        StringBuilder source = new StringBuilder("public class " + name + " extends Shapes {\n");
        for (int i = 0; i < methods; i++) {
            source.append("public Object random" + i
                            + "() {\ndouble s = 0; int p = 300, n = 9; double[] x = a, r = m[3];\n")
                    .append(loops.loop(0))
                    .append("return s + \" \" + p; }\n");
        }
        return source.append("}\n").toString();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String loop(int depth) {
        String i = "i" + names++;
        String low = random.nextInt(3) == 0 ? small() : pick("0", "1", "2");
        String high = pick("n", "width", "12", "3", "k[7] + 2", small() + " + 2", "Math.min(n, width)");
        String step = pick("1", "1", "2", "3", "stride");
        String header = pick(
                "for (int # = L; # < H; # += S)",
                "for (int # = L; # <= H; #++)",
                "for (int # = H; # >= L; # -= S)",
                "for (int # = H; #-- > L; )",
                "for (int # = L; H > # + 1; # += S, p++)",
                "for (int # = L; ++# < H; p -= 2)",
                "for (int # = L; # < H && s < 1e4; #++)",
                "for (int # = 1; # < H; # *= 2)",
                "for (int # = L; # < H; # += # % 2 == 0 ? 1 : 3)");
        counters.add(i);
        StringBuilder body = new StringBuilder();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            body.append(depth < 2 && random.nextInt(3) == 0 ? loop(depth + 1) : statement() + "\n");
        }
        counters.remove(i);
        String text =
                header.replace("L", "\1").replace("H", "\2").replace("S", step).replace("#", i);
        text = text.replace("\1", low).replace("\2", high) + " {\n" + body + "}\n";
        return random.nextInt(8) == 0
                ? "try {\n" + text + "} catch (RuntimeException e" + i + ") { s += a[1]; }\n"
                : text;
    }

    private String statement() {
        if (random.nextInt(5) > 0) {
            return pick(element() + " += " + element() + " + 1;", "s += " + element() + ";", element() + " = s % 7;");
        }
        return pick(
                "if (" + small() + " == 4) break;",
                "if (" + small() + " == 2) continue;",
                "if (s > 3e4) return p;",
                "if (" + small() + " % 2 == 0) " + element() + "++;",
                "switch (" + small() + ") { case 1: p++; break; case 2: continue; case 9: s += " + element() + "; }",
                "p += " + pick("1", "-1", "stride", small()) + ";",
                "k[" + small() + "] = " + pick("3", "5", "20") + ";",
                "x = " + pick("a", "b", "x == a ? b : a") + ";",
                "r = m[" + small() + "];",
                "m[" + small() + "] = r;",
                "width = " + pick("7", "11") + ";",
                "widen();",
                "sync.run();",
                "set(" + index() + ", s % 5);",
                "System.arraycopy(a, " + index() + ", b, " + index() + ", 3);",
                "java.util.Arrays.fill(k, 2, 9, 4);");
    }

    private String element() {
        return pick(
                pick("a", "b", "x") + "[" + index() + "]",
                pick("a", "b") + "[" + index() + "]",
                pick("r", "m[" + small() + "]", "m[" + small() + "]") + "[" + small() + "]");
    }

    private String small() {
        if (counters.isEmpty()) {
            return pick("1", "stride", "k[2]");
        }
        String i = counters.get(random.nextInt(counters.size()));
        return pick(
                i,
                i,
                i,
                "(" + i + " + 1)",
                "(" + i + " + 3) % n",
                "k[" + i + "]",
                "(" + i + " >> 1)",
                "(" + i + " ^ 1)",
                "(" + i + " == 0 ? 11 : " + i + " - 1)",
                "Math.floorMod(" + i + " - 2, n)",
                "(" + i + " & 7)",
                "4");
    }

    private String index() {
        return pick(
                small(),
                small() + " * 50 + " + small(),
                "at(" + small() + ", " + small() + ")",
                "p",
                "p++",
                "p + " + small() + " - 1",
                "a.length - 1 - " + small(),
                "(" + small() + " << 4) + " + small() + " / 2",
                "700 + (" + small() + " - 5) % 3 * 100",
                small() + " * 150 - 2");
    }
}
