// oracle: java
import java.util.*;
import java.util.function.*;

/** Remote classes under the JDK's interfaces: default methods, iteration and streams run against them. */
public class Inherited {
    static remote class Range implements Iterable<Integer>, Comparator<Integer>, CharSequence, Iterator<String>, Appendable {
        private final List<Integer> items = new ArrayList<>(List.of(3, 1, 2));
        private final StringBuilder text = new StringBuilder("abc");
        private int left = 2;

        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int at;
                public boolean hasNext() { return at < items.size(); }
                public Integer next() { return items.get(at++); }
                @Override public void remove() { items.remove(--at); }
            };
        }

        List<Integer> view() {
            return new AbstractList<>() {
                public Integer get(int i) { return items.get(i); }
                @Override public Integer set(int i, Integer v) { return items.set(i, v); }
                public int size() { return items.size(); }
            };
        }

        public int compare(Integer a, Integer b) { return b - a; }
        public int length() { return text.length(); }
        public char charAt(int i) { return text.charAt(i); }
        public CharSequence subSequence(int a, int b) { return text.subSequence(a, b); }
        public boolean hasNext() { return left > 0; }
        public String next() { return "n" + left--; }
        public Range append(char c) { text.append(c); return this; }
        public Range append(CharSequence s) { text.append(s); return this; }
        public Range append(CharSequence s, int a, int b) { text.append(s, a, b); return this; }
        @Override public String toString() { return text.toString(); }
    }

    public static void main(String[] args) {
        Range r = /** @at 1 */ new Range();
        List<Object> seen = new ArrayList<>();
        r.forEach(seen::add);
        r.forEachRemaining(seen::add);
        Collections.sort(r.view(), r.reversed());
        for (Iterator<Integer> each = r.iterator(); each.hasNext(); ) if (each.next() == 2) each.remove();
        new Formatter(r).format("-%03d", 7);
        System.out.println(seen + " " + r.view() + " " + r.chars().sum() + " " + r + " " + r.isEmpty() + " "
                + java.util.regex.Pattern.compile("\\d+").matcher(r).replaceAll("#") + " " + java.util.stream.StreamSupport.stream(r.spliterator(), false).count());
    }
}
