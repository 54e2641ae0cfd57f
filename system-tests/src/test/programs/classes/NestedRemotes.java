// oracle: java
import java.util.*;
import java.util.function.*;

/** Remote classes inside interfaces, enums, records and each other, sharing their private members. */
public class NestedRemotes {
    interface Api { remote class InInterface { int n = 1; } }
    enum Choice { ONE; static remote class InEnum { private int n = 2; } }
    record Pair(int a) { static remote class InRecord { private static int n = 3; } }

    private static remote class Outer<K extends Comparable<K>, V> {
        private static int created;
        private final Map<K, List<V>> map = new TreeMap<>();
        private Hidden hidden = new Hidden();

        private Outer() { created++; }
        private static class Hidden { private int n = 4; private int twice() { return n *= 2; } }
        private Hidden swap(Hidden other) { Hidden old = hidden; hidden = other; return old; }
        private <R> R fold(R start, BiFunction<R, ? super V, R> f) { for (var vs : map.values()) for (V v : vs) start = f.apply(start, v); return start; }
        private void put(K key, V value) { map.computeIfAbsent(key, k -> new ArrayList<>()).add(value); }

        private static final class Inside extends Outer<java.lang.String, Integer> {
            private int peek(Outer<?, ?> other) { return other.hidden.twice() + super.hidden.n + created + ((Outer<?, ?>) this).map.size(); }
            private void store() { super.put("k", 5); }
        }
    }

    static remote class Same { static remote class Name { int n = 5; } }
    static remote class Other { static remote class Name { int n = 6; } }
    static remote class Empty {}
    static remote class String { java.lang.String text = "shadow"; Object Object; int length() { return text.length(); } }

    public static void main(java.lang.String[] args) {
        System.out.println(++new Api.InInterface().n + " " + ++new Choice.InEnum().n + " " + ++Pair.InRecord.n + " " + new Same.Name().n + new Other.Name().n
                + new Empty().getClass().getSimpleName() + new String().length() + new String().Object);
        Outer<Integer, Character> outer = /** @at 1 */ new Outer<>();
        Outer.Inside inside = /** @at 2 */ new Outer.Inside();
        outer.put(2, 'b');
        outer.put(1, 'a');
        inside.store();
        System.out.println(outer.fold("", (s, c) -> s + c) + " " + inside.peek(outer) + " " + outer.swap(new Outer.Hidden()).n + " " + outer.hidden.n);
        class Local { int n = 7; }
        var anonymous = new Object() { int n = 8; };
        Outer<Integer, Local> locals = /** @at 1 */ new Outer<>();
        locals.put(1, new Local());
        System.out.println(locals.map.get(1).get(0).n + " " + holder(anonymous).item.n++ + " " + holder(new Local()).item.n++);
    }

    static remote class Holder<T> { T item; }

    static <T> Holder<T> holder(T item) {
        Holder<T> holder = /** @at 1 */ new Holder<>();
        holder.item = item;
        return holder;
    }
}
