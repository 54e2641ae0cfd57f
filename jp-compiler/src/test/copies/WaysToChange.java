import java.io.*;
import java.text.NumberFormat;
import java.util.*;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The forms in which a receiver changes an argument, and in which a caller reads it. */
class WaysToChange {
    static class Kernel {
        final int[] data;

        Kernel(int[] data) { this.data = data; }

        void go() { swap(data, 0, 1); }

        static void swap(int[] a, int i, int j) { int old = a[i]; a[i] = a[j]; a[j] = old; }
    }

    static remote class ByLambda {
        private final int[] data;

        ByLambda(int[] data) { this.data = Objects.requireNonNull(data); }

        void go() { IntStream.range(0, 2).forEach(i -> data[i]++); }
    }

    static remote class ByInner {
        private final int[] data;

        ByInner(int[] data) { this.data = data; }

        class Helper { void go() { data[0] = 1; } }

        void go() { new Helper().go(); }
    }

    static remote class ByPart {
        private final Kernel kernel;

        ByPart(int[] data) { kernel = new Kernel(data); }

        void go() { kernel.go(); }
    }

    static remote class ByTask extends Thread {
        ByTask(int[] data) { super(() -> data[0]++); }
    }

    static void kept(int[] a, int[] b, int[] c, int[] d) {
        new ByLambda(a).go(); // error: copy
        new ByInner(b).go(); // error: copy
        new ByPart(c).go(); // error: copy
        new ByTask(d).start(); // error: copy
        System.out.printf("%d %s %d", Arrays.stream(a).sum(), b, c[0]);
        assert d[0] > 0;
    }

    static class Collector implements Consumer<String> {
        final List<String> seen = new ArrayList<>();

        @Override public void accept(String name) { seen.add(name); }
    }

    static remote class Server {
        void pattern(Object any) { if (any instanceof int[] a) a[0] = 1; }

        void either(boolean first, int[] a, int[] b) { (first ? a : b)[0] = 1; }

        void chosen(int n, int[] a) { (switch (n) { case 0 -> a; default -> new int[1]; })[0] = 1; }

        void entries(Map<String, Integer> map) { for (var entry : map.entrySet()) entry.setValue(1); }

        void read(InputStream in, byte[] buffer) throws IOException { in.read(buffer); }

        void setter(NumberFormat format) { format.setGroupingUsed(true); }

        void callBack(Consumer<String> listener) { listener.accept("a"); }
    }

    static String called(Server server, int[] a, int[] b, int[] c, Map<String, Integer> map, byte[] buffer, NumberFormat format) throws IOException {
        Collector collector = new Collector();
        server.pattern(a); // error: copy
        server.either(false, null, b); // error: copy
        server.chosen(0, c); // error: copy
        server.entries(map); // error: copy
        server.read(null, buffer); // error: copy
        server.setter(format); // error: copy
        server.callBack(collector); // error: copy
        return format.format(a[0] + b[0] + c[0] + map.get("a")) + new String(buffer) + collector.seen;
    }
}
