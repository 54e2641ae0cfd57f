// oracle: java
import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Lambdas and method references of every form travel, come back, and travel on. */
public class Shipped {
    interface Marker {}
    interface Twice { int once(int n); default Twice twice() { return n -> once(once(n)); } }
    enum Op { NEG(n -> -n); final IntUnaryOperator f; Op(IntUnaryOperator f) { this.f = f; } }
    record Scale(int by) { IntUnaryOperator function() { return n -> n * by; } }
    static final Supplier<String> IN_FIELD = () -> "field";

    static remote class Runner {
        int base = 100;
        Supplier<?> kept;
        Runner() {}
        Runner(int base) { this.base = base; }
        Object get(Supplier<?> s) { return s.get(); }
        <A, B> B apply(Function<A, B> f, A a) { return f.apply(a); }
        int on(IntUnaryOperator f, int n) { return f.applyAsInt(n); }
        <T> T echo(T value) { return value; }
        Object relay(Runner next, Supplier<?> s) { return next.get(() -> s.get() + "+" + base); }
        int plus(int n) { return base + n; }
    }

    int offset = 7;
    private int secret(int n) { return n + offset; }
    static String join(String... parts) { return String.join("-", parts); }
    static String pick(int n) { return "int"; }
    static String pick(String s) { return "string"; }

    public static void main(String[] args) {
        Runner r = /** @at 1 */ new Runner();
        Runner far = /** @at 2 */ new Runner(200);
        long wide = 1L << 40; double half = 0.5; char c = 'c'; byte b = -1; boolean z = true; int[] array = {4}; String nothing = null;
        System.out.println(r.get(() -> "" + wide + half + c + b + z + array[0] + nothing) + " " + r.get(IN_FIELD) + " " + r.relay(far, () -> c));
        System.out.println(r.apply(String::length, "four") + " " + r.get("bound"::toUpperCase) + " " + r.get(ArrayList::new) + " "
                + r.<Integer, int[]>apply(int[]::new, 3).length + " " + r.<String, String>apply(Shipped::join, "v") + " "
                + r.<Integer, String>apply(Shipped::pick, 1) + r.<String, String>apply(Shipped::pick, "") + " " + r.apply(int[]::clone, array)[0]);
        Shipped local = new Shipped();
        System.out.println(r.on(local::secret, 1) + " " + r.on(far::plus, 1) + " " + r.on(r::plus, 2) + " " + r.apply(Runner::new, 5).base + " "
                + r.on(new Scale(3).function(), 2) + " " + r.on(Op.NEG.f, 2) + " " + r.on(n -> far.base += n, 5) + " " + far.base);
        Twice inc = n -> n + 1;
        System.out.println(far.echo(r.echo(inc.twice()).twice()).once(0));
        Function<Integer, Function<Integer, Integer>> curried = x -> y -> x * 10 + y;
        System.out.println(far.apply(r.apply(curried, 4), 2));
        Object marked = r.echo((Supplier<String> & Marker & Serializable) () -> "marked");
        System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable) + " " + ((Supplier<?>) marked).get()
                + " " + (r.echo(inc) instanceof Serializable));
        Supplier<Object> asObject = "same"::toString;
        IntSupplier asInt = "same"::length;
        java.util.concurrent.Callable<Object> asCallable = "same"::toString;
        List<Object> all = r.echo(List.of(asObject, asInt, asCallable, asObject));
        System.out.println((all.get(0) instanceof Supplier) + " " + (all.get(2) instanceof Supplier) + " " + (all.get(0) == all.get(3)));
        TreeSet<String> sorted = new TreeSet<>((x, y) -> x.length() - y.length() + b + 1);
        sorted.addAll(List.of("ccc", "a"));
        TreeSet<String> back = r.echo(sorted);
        back.add("bb");
        r.kept = () -> back.first();
        System.out.println(back + " " + r.kept.get() + far.get(r.kept));
        Runner nobody = null;
        try {
            IntUnaryOperator early = nobody::plus;
        } catch (NullPointerException e) {
            System.out.println("null receiver");
        }
    }
}
