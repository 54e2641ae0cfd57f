import java.util.*;
import jp.lang.RemoteThread;

/** What the remote object changes is inside another object. */
class Holders {
    static class Matrix {
        private final double[] cells = new double[9];
        String name;

        void set(int i, double value) { cells[i] = value; }

        double get(int i) { return cells[i]; }
    }

    record Job(int[] input, int[] output) {}

    static class Link { Link next; int value; }

    abstract static remote class Base extends Thread {
        final Matrix matrix;

        Base(Matrix matrix) { this.matrix = matrix; }
    }

    static remote class Filler extends Base {
        Filler(Matrix matrix) { super(matrix); }

        @Override public void run() { matrix.set(0, 1); }
    }

    static remote class Reader extends Base {
        Reader(Matrix matrix) { super(matrix); }

        @Override public void run() { System.out.println(matrix.get(0)); }
    }

    interface Service { void fill(List<String> names); }

    static remote class Server implements Service {
        void work(Job job) { job.output()[0] = job.input()[0]; }

        void mark(Link list) { for (Link link = list; link != null; link = link.next) link.value = 1; }

        void count(Map<String, List<Integer>> index) { index.computeIfAbsent("a", key -> new ArrayList<>()).add(1); }

        void clear(int[]... rows) { for (int[] row : rows) Arrays.fill(row, 0); }

        void visit(List<Link> links) { links.forEach(link -> link.value++); }

        double draw(Random random) { return random.nextDouble(); }

        @Override public void fill(List<String> names) { names.add("x"); }
    }

    static double throughMethods(Matrix matrix) {
        new Filler(matrix).start(); // error: copy
        return matrix.get(0);
    }

    static double aSiblingOnlyReads(Matrix matrix) {
        new Reader(matrix).start();
        return matrix.get(0);
    }

    static String anotherField(Matrix matrix) {
        new Filler(matrix).start();
        return matrix.name;
    }

    static void readerFirst(Matrix matrix) {
        new Reader(matrix).start();
        new Filler(matrix).start(); // error: copy
    }

    static int output(Server server, int[] in, int[] out) {
        server.work(new Job(in, out)); // error: copy
        return out[0];
    }

    static int input(Server server, int[] in, int[] out) {
        server.work(new Job(in, out));
        return in[0] + out.length;
    }

    static int linked(Server server, Link list) {
        server.mark(list); // error: copy
        return list.next.next.value;
    }

    static int others(Server server, Map<String, List<Integer>> index, int[] row, Link link) {
        server.count(index); // error: copy
        server.clear(row, new int[1]); // error: copy
        server.visit(List.of(link)); // error: copy
        return index.size() + row[0] + link.value;
    }

    static double sameNumberTwice(Server server, Random random) {
        double first = server.draw(random); // error: copy
        return first + server.draw(random);
    }

    static boolean byInterface(Service service, List<String> names) {
        service.fill(names); // error: copy
        return names.isEmpty();
    }
}
