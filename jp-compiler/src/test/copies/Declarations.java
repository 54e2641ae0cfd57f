import java.io.*;
import java.util.*;
import java.util.stream.*;
import karmi.Immutable;

class Declarations {
    static class Point implements Immutable {
        static int made;
        final int x = 0;
        int y; // error: Point is declared Immutable, but its field y is not final
    }

    static class Pixel extends Point {
        int colour; // error: Immutable
    }

    static class Plain { int n; }

    static class Heir extends Plain implements Immutable {} // error: its field n

    static class Reset extends Plain implements Serializable {} // error: a copy of Reset resets the field n

    static class Further extends Reset {}

    static class NoFields { static int n; transient int scratch; }

    static class Harmless extends NoFields implements Serializable {}

    static class Careful extends Plain implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException { out.writeInt(n); }

        private void readObject(ObjectInputStream in) throws IOException { n = in.readInt(); }
    }

    static remote class Shelf implements Serializable {
        final List<String> names = new ArrayList<>();

        Stream<String> stream() { return names.stream(); } // error: copy

        IntStream range() { return IntStream.range(0, 1); } // error: copy

        Iterator<String> iterator() { return names.iterator(); } // error: copy

        Iterator<String> indirect() { Iterator<String> all = hidden(); return all; } // error: copy

        private Iterator<String> hidden() { return names.iterator(); }

        static Stream<String> atTheCaller() { return Stream.of("a"); }

        Iterator<String> own() {
            return new Iterator<>() {
                public boolean hasNext() { return false; }

                public String next() { return names.iterator().next(); }
            };
        }
    }
}
