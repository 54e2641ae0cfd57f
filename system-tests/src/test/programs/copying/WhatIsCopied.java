import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;

/** Arguments are one graph; a local call copies what is mutable, by the value's own class, and nothing else. */
public class WhatIsCopied {
    enum Colour { RED { @Override public String toString() { return "red"; } } }
    record Fixed(String name, int n, Colour colour) {}
    record Loose(int[] values) {}
    record Open<T>(T value) {}
    static final class Promised implements karmi.Immutable { final int[] values = {1}; }
    static class Counter extends Number {
        int n;
        public int intValue() { return n; }
        public long longValue() { return n; }
        public float floatValue() { return n; }
        public double doubleValue() { return n; }
    }

    interface Defaults {
        void bump(int[] values);
        @SuppressWarnings("remote")
        default int viaDefault() { int[] values = {0}; bump(values); return values[0]; }
    }

    @SuppressWarnings("remote")
    static remote class Mirror implements Defaults {
        int[] kept;
        Mirror(int[] a, int[] b) { kept = a; b[0]++; }
        <T> T echo(T value) { return value; }
        void touch(Number n, CharSequence text, Open<?> open) { ((Counter) n).n++; ((StringBuilder) text).append("!"); ((int[]) open.value())[0]++; }
        String shared(int[] a, Object b, Loose c, List<int[]> d) { return (a == b) + " " + (c.values() == a) + " " + (d.get(0) == a); }
        public void bump(int[] values) { values[0]++; }
        void spread(int... values) { values[0]++; }
        int viaOwn() { return viaDefault(); }
    }

    @SuppressWarnings("remote")
    public static void main(String[] args) {
        for (int node = 0; node < 2; node++) {
            int[] a = {0};
            Mirror m = /** @at node */ new Mirror(a, a);
            Counter counter = new Counter();
            StringBuilder text = new StringBuilder("t");
            m.touch(counter, text, new Open<>(a));
            m.spread(a);
            System.out.println(a[0] + " " + m.kept[0] + " " + counter.n + " " + text);
            System.out.println(m.shared(a, a, new Loose(a), List.of(a)) + " " + m.viaDefault() + m.viaOwn() + " " + (m.echo(Colour.RED) == Colour.RED));
            System.out.println(m.echo(Optional.of(List.of(1))) + " " + m.echo(OptionalInt.empty()) + " " + m.echo(new Object()).getClass()
                    + " " + m.echo(new TreeMap<>(Map.of(1, 2)).keySet()) + m.echo(new ArrayList<>(List.of(1, 2, 3)).subList(1, 2)));
        }
        Mirror here = /** @at 0 */ new Mirror(null, new int[1]);
        for (Object value : List.of(new String("s"), 1000L, new BigDecimal("1.5"), new UUID(1, 2), LocalDate.of(2020, 1, 2),
                new Fixed("f", 1, Colour.RED), new Promised(), new Loose(new int[0]), new Date(0), new ArrayList<>(), new int[0])) {
            System.out.print(here.echo(value) == value ? "=" : "c");
        }
        System.out.println();
    }
}
