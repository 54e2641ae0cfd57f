// oracle: java
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Remote fields and creation in every place where an expression can stand. */
public class Contexts {
    static remote class Box implements AutoCloseable {
        int n = 1;
        long[] longs = {1, 2};
        String text = "b";
        Kind kind = Kind.B;
        Object any = 5;
        RuntimeException failure = new IllegalStateException("stored");
        final Box self = this;
        Box() {}
        Box(int n) { this.n = n; }
        Box(Box other) { this(other.n++ + other.longs.length); }
        @Override public void close() { n = -n; }
    }

    enum Kind { A, B }
    enum Stock { FIRST(new Box(3).n++); final int n; Stock(int n) { this.n = n; } }
    interface Shared { Box BOX = new Box(4); int N = BOX.n++; static int read(Box b) { return b.n; } default long sum(Box b) { return b.longs[0] += 2; } }
    record Summary(Box box, int n) { Summary { n += box.n++; } Summary(Box box) { this(box, box.n--); } }
    static class Plain { int seen; Plain(int seen) { this.seen = seen; } }
    static class Early extends Plain { int more = Shared.BOX.n; Early(Box b) { super(b.n += 10); } }
    static class Generic<T extends Box> { T box; <U extends T> int both(U other) { return box.n++ + other.n; } }

    public static void main(String[] args) {
        Box r = /** @at 1 */ new Box();
        System.out.println(Stock.FIRST.n + " " + Shared.N + Shared.read(Shared.BOX) + " " + new Shared() {}.sum(r) + " " + new Summary(r).n()
                + " " + new Early(r).seen + " " + new Early(r).more + " " + new Box(r).n + " " + r.n);
        Generic<Box> generic = new Generic<>();
        generic.box = r;
        System.out.println(generic.both(r));
        switch (r.text) { case "a": r.n = 0; case "b": r.n++; default: r.n++; }
        int picked = switch (r.kind) { case A -> 0; case B -> { try { yield r.n++; } finally { r.n *= 2; } } };
        r.longs[switch (r.n % 2) { case 0 -> { try { yield Integer.parseInt(r.text); } catch (NumberFormatException e) { yield 1; } } default -> 0; }] += picked;
        System.out.println(picked + " " + r.n + " " + r.longs[1] + " " + new int[r.longs.length][r.n].length + new long[] {r.n, r.longs[0]}[1]);
        int assigned;
        r.longs[assigned = 0] = assigned + 6;
        final int once;
        r.n = once = 2;
        if (r.any instanceof Integer i && (r.n += i) > 0 && !(r.any instanceof String)) System.out.println(i + " " + r.n + assigned + once);
        r.text = r.any instanceof Number number ? "n" + number : "other";
        do r.n--; while (r.n > 3);
        assert r.n++ > 0 : r.text;
        try (r.self) {
            throw r.failure;
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + " " + r.n + r.text);
        }
        Supplier<String> bound = r.text::toUpperCase;
        r.text = "later";
        System.out.println(bound.get() + " " + Stream.of(r, new Box(9)).map(b -> b.n).sorted(Comparator.comparing(n -> -n)).collect(Collectors.toList()));
        r.any = (Supplier<String>) () -> "lambda";
        System.out.println(((Supplier<?>) r.any).get());
        r.any = args.length > 9 ? 1 : 'c';
        var copy = r.longs;
        System.out.println(r.any + " " + copy.length + " " + (r.any = new ArrayList<>(List.of(1))) + (r.any = null) + (r.longs = new long[] {7})[0]);
    }
}
