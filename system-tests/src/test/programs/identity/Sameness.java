// oracle: java
import java.util.*;

/** One object is one object on every node, under any static type and inside any collection. */
public class Sameness {
    interface Tag {}
    record Wrapped(Node node, List<Node> more) {}

    static remote class Node implements Tag {
        Object kept;
        Object echo(Object o) { return o; }
        boolean isMe(Object o) { return o == this && equals(o); }
        int hashOf(Object o) { return o.hashCode(); }
        String textOf(Object o) { return o.toString(); }
        Object lookUp(Map<?, ?> map, Object key) { return map.get(key); }
        String classOf(Object o) { return o.getClass().getName() + (o instanceof Leaf) + (o instanceof Tag); }
        int superHash() { return super.hashCode(); }
    }

    static class Leaf extends Node {}

    static remote class Key implements Comparable<Key> {
        final String name;
        Key(String name) { this.name = name; }
        @Override public boolean equals(Object o) { return o instanceof Key other && other.name.equals(name); }
        @Override public int hashCode() { return name.hashCode(); }
        @Override public int compareTo(Key other) { return name.compareTo(other.name); }
        @Override public String toString() { return "key " + name; }
    }

    public static void main(String[] args) {
        Node a = /** @at 0 */ new Node(), b = new Leaf();
        Node c = /** @at 2 */ new Leaf();
        Node d = /** @at 1 */ new Node();
        int before = a.hashCode();
        for (Node x : List.of(a, b, c, d)) {
            for (Node y : List.of(a, c, d)) {
                y.kept = x;
                Wrapped back = (Wrapped) y.echo(new Wrapped(x, List.of(x, y)));
                System.out.print((y.echo(x) == x && y.kept == x && back.node() == x && back.more().get(1) == y
                        && y.hashOf(x) == x.hashCode() && x.superHash() == x.hashCode() && y.textOf(x).equals("" + x)) + "/" + y.isMe(x) + " ");
            }
            System.out.println(d.classOf(x));
        }
        System.out.println((before == c.hashOf(a)) + " " + c.toString().equals("Sameness$Leaf@" + Integer.toHexString(c.hashCode())));
        System.out.println(d.lookUp(new HashMap<>(Map.of(a, 1, c, 2, d, 3)), c) + " " + d.lookUp(new IdentityHashMap<>(Map.of(a, 1, d, 3)), a));

        Key k0 = /** @at 0 */ new Key("x");
        Key k1 = /** @at 1 */ new Key("y");
        Key k2 = /** @at 2 */ new Key("x");
        Map<Key, Integer> map = Map.of(k0, 1, k1, 2);
        System.out.println((k0 == k2) + " " + k0.equals(k2) + " " + d.lookUp(map, k2) + d.lookUp(new HashMap<>(map), k2)
                + c.lookUp(new TreeMap<>(map), k1) + " " + d.echo(new TreeSet<>(List.of(k1, k2, k0))) + ((Set<?>) c.echo(Set.of(k0, k1))).contains(k2));
        try {
            System.out.println((Leaf) c.echo(d));
        } catch (ClassCastException e) {
            System.out.println("not a leaf");
        }
        System.out.println(d.echo(new Leaf[] {(Leaf) c}).getClass().getSimpleName() + " " + (d.echo(Leaf.class) == Leaf.class));
    }
}
