import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;
import jp.lang.*;
import jp.sync.*;

/** Programs of many kinds in which no copy shows. */
public class CorrectPorts {

    // Genetic algorithm with islands.

    static class Ind {
        double[] g;
        double fit;

        Ind(Random r) {
            g = new double[4];
            for (int i = 0; i < 4; i++) g[i] = r.nextDouble();
        }

        Ind(Ind o) {
            g = o.g.clone();
        }

        void mutate(Random r) {
            g[r.nextInt(4)] += r.nextGaussian();
        }

        void eval() {
            fit = Arrays.stream(g).sum();
        }
    }

    static remote class Island extends Thread {
        final Random r;
        List<Ind> pop = new ArrayList<>();
        Island next;
        final Barrier b;
        private final Queue<Ind> inbox = new ArrayDeque<>();

        Island(long seed, Barrier b) {
            r = new Random(seed);
            this.b = b;
            for (int i = 0; i < 9; i++) pop.add(new Ind(r));
        }

        synchronized void accept(Ind i) {
            inbox.add(i);
        }

        public void run() {
            try {
                for (int g = 0; g < 9; g++) {
                    List<Ind> kids = new ArrayList<>();
                    for (Ind p : pop) {
                        Ind k = new Ind(p);
                        k.mutate(r);
                        k.eval();
                        kids.add(k);
                    }
                    pop.addAll(kids);
                    pop.sort(Comparator.comparingDouble(i -> -i.fit));
                    pop = new ArrayList<>(pop.subList(0, 9));
                    next.accept(pop.get(0));
                    b.sync();
                    synchronized (this) {
                        while (!inbox.isEmpty()) pop.add(inbox.poll());
                    }
                    b.sync();
                }
            } catch (InterruptedException e) {
            }
        }

        Ind best() {
            return pop.get(0);
        }
    }

    static void ga() throws Exception {
        Barrier b = BarrierFactory.createBarrier(3);
        Island[] is = new Island[3];
        for (int i = 0; i < 3; i++) is[i] = new Island(i, b);
        for (int i = 0; i < 3; i++) is[i].next = is[(i + 1) % 3];
        for (Island i : is) i.start();
        for (Island i : is) i.join();
        for (Island i : is) System.out.println(i.best().fit);
    }

    // K-means.

    static remote class Part {
        final double[][] pts;
        final int[] label;

        Part(double[][] p) {
            pts = p;
            label = new int[p.length];
        }

        double[][] step(double[][] c) {
            double[][] s = new double[c.length][3];
            for (int i = 0; i < pts.length; i++) {
                int k = pts[i][0] < c[0][0] ? 0 : 1;
                label[i] = k;
                s[k][0] += pts[i][0];
                s[k][2]++;
            }
            return s;
        }
    }

    static void kmeans() throws Exception {
        double[][] pts = new double[90][2];
        for (double[] p : pts) p[0] = Math.random();
        double[][] c = {pts[0].clone(), pts[1].clone()};
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < 3; i++) parts.add(new Part(Arrays.copyOfRange(pts, i * 30, i * 30 + 30)));
        ExecutorService ex = Executors.newFixedThreadPool(3);
        for (int it = 0; it < 9; it++) {
            List<Future<double[][]>> fs = new ArrayList<>();
            for (Part p : parts) fs.add(ex.submit(() -> p.step(c)));
            double[][] t = new double[2][3];
            for (Future<double[][]> f : fs) {
                double[][] s = f.get();
                for (int k = 0; k < 2; k++) for (int d = 0; d < 3; d++) t[k][d] += s[k][d];
            }
            for (int k = 0; k < 2; k++) c[k][0] = t[k][0] / t[k][2];
        }
        ex.shutdown();
        System.out.println(Arrays.deepToString(c) + parts.get(0).label[0]);
    }

    // The same with asynchronous calls and with fresh threads.

    static remote class Round extends Thread {
        final double[] v;
        final int lo;
        double[] out;

        Round(double[] v, int lo) {
            this.v = v;
            this.lo = lo;
        }

        public void run() {
            out = new double[3];
            for (int i = 0; i < 3; i++) out[i] = v[lo + i] * 2;
        }
    }

    static void rounds() throws Exception {
        double[] v = new double[9];
        for (int it = 0; it < 5; it++) {
            Round[] rs = new Round[3];
            for (int i = 0; i < 3; i++) {
                rs[i] = new Round(v, i * 3);
                rs[i].start();
            }
            for (int i = 0; i < 3; i++) rs[i].join();
            for (int i = 0; i < 3; i++) System.arraycopy(rs[i].out, 0, v, i * 3, 3);
        }
        System.out.println(v[0]);
    }

    // Merge sort.

    static remote class Sorter extends Thread {
        int[] a;
        int d;

        Sorter(int[] a, int d) {
            this.a = a;
            this.d = d;
        }

        public void run() {
            if (d == 0) {
                Arrays.sort(a);
                return;
            }
            Sorter l = new Sorter(Arrays.copyOfRange(a, 0, a.length / 2), d - 1),
                    r = new Sorter(Arrays.copyOfRange(a, a.length / 2, a.length), d - 1);
            l.start();
            r.start();
            try {
                l.join();
                r.join();
            } catch (InterruptedException e) {
            }
            int[] x = l.a, y = r.a;
            int i = 0, j = 0, k = 0;
            while (k < a.length) a[k++] = j == y.length || (i < x.length && x[i] < y[j]) ? x[i++] : y[j++];
        }
    }

    static void sort() throws Exception {
        int[] a = new Random(1).ints(99).toArray();
        Sorter s = new Sorter(a, 2);
        s.start();
        s.join();
        a = s.a;
        System.out.println(a[0]);
    }

    // N-queens with backtracking on a passed board.

    static remote class Queens {
        long count(int[] board, int row) {
            if (row == board.length) return 1;
            long n = 0;
            for (int c = 0; c < board.length; c++) {
                board[row] = c;
                if (ok(board, row)) n += count(board, row + 1);
            }
            return n;
        }

        static boolean ok(int[] b, int r) {
            for (int i = 0; i < r; i++) if (b[i] == b[r]) return false;
            return true;
        }
    }

    static void queens() {
        List<CompletableFuture<Long>> fs = new ArrayList<>();
        for (int c = 0; c < 8; c++) {
            int[] b = new int[8];
            b[0] = c;
            fs.add(Async.call(new Queens(), q -> q.count(b, 1)));
        }
        System.out.println(fs.stream().mapToLong(CompletableFuture::join).sum());
    }

    // Word count.

    static remote class Counter implements Callable<Map<String, Integer>> {
        final List<String> lines;

        Counter(List<String> l) {
            lines = l;
        }

        public Map<String, Integer> call() {
            Map<String, Integer> m = new HashMap<>();
            for (String s : lines) m.merge(s, 1, Integer::sum);
            return m;
        }
    }

    static void words() throws Exception {
        List<String> chunk = new ArrayList<>();
        List<Counter> cs = new ArrayList<>();
        for (int i = 0; i < 99; i++) {
            chunk.add("a" + i);
            if (chunk.size() == 10) {
                cs.add(new Counter(chunk));
                chunk = new ArrayList<>();
            }
        }
        Map<String, Integer> total = null;
        ExecutorService ex = Executors.newCachedThreadPool();
        for (Future<Map<String, Integer>> f : ex.invokeAll(cs)) {
            Map<String, Integer> m = f.get();
            if (total == null) total = m;
            else {
                Map<String, Integer> t = total;
                m.forEach((k, v) -> t.merge(k, v, Integer::sum));
            }
        }
        System.out.println(total);
    }

    // Buffer reuse, and a hand-written queue.

    static remote class Sink {
        long sum;

        synchronized void take(byte[] b, int n) {
            for (int i = 0; i < n; i++) sum += b[i];
        }
    }

    static void reuse() throws Exception {
        Sink s = new Sink();
        byte[] b = new byte[9];
        java.io.InputStream in = new java.io.ByteArrayInputStream(new byte[99]);
        for (int n; (n = in.read(b)) > 0; ) s.take(b, n);
        System.out.println(s.sum);
    }

    static class Msg {
        int[] d = new int[2];
    }

    static remote class Ring {
        final Msg[] slots = new Msg[4];
        int h, t, n;

        synchronized void put(Msg m) throws InterruptedException {
            while (n == 4) wait();
            slots[t++ % 4] = m;
            n++;
            notifyAll();
        }

        synchronized Msg take() throws InterruptedException {
            while (n == 0) wait();
            n--;
            notifyAll();
            return slots[h++ % 4];
        }
    }

    static remote class Stage extends Thread {
        final Ring in, out;

        Stage(Ring i, Ring o) {
            in = i;
            out = o;
        }

        public void run() {
            try {
                for (; ; ) {
                    Msg m = in.take();
                    m.d[0] = m.d[0] * 2 + 1;
                    out.put(m);
                }
            } catch (InterruptedException e) {
            }
        }
    }

    static void pipe() throws Exception {
        Ring a = new Ring(), b = new Ring(), c = new Ring();
        new Stage(a, b).start();
        new Stage(b, c).start();
        for (int i = 0; i < 9; i++) {
            Msg m = new Msg();
            m.d[0] = i;
            a.put(m);
            System.out.println(c.take().d[0]);
        }
    }

    // Branch and bound with a shared best and an indexed job list.

    static class Job {
        int[] path;
        int len;
    }

    static remote class Jobs {
        final List<Job> all = new ArrayList<>();
        int next;
        int[] best;
        int bound = 99;

        synchronized void add(Job j) {
            all.add(j);
        }

        synchronized Job get() {
            return next < all.size() ? all.get(next++) : null;
        }

        synchronized void offer(int[] p, int l) {
            if (l < bound) {
                bound = l;
                best = p.clone();
            }
        }
    }

    static remote class Search extends Thread {
        final Jobs js;

        Search(Jobs j) {
            js = j;
        }

        public void run() {
            for (Job j; (j = js.get()) != null; ) dfs(j.path, 1, j.len);
        }

        void dfs(int[] p, int d, int l) {
            if (d == p.length) {
                js.offer(p, l);
                return;
            }
            for (int c = 0; c < 4; c++) {
                p[d] = c;
                dfs(p, d + 1, l + p[d - 1]);
            }
        }
    }

    static void tsp() throws Exception {
        Jobs js = new Jobs();
        for (int i = 0; i < 4; i++) {
            Job j = new Job();
            j.path = new int[4];
            j.path[0] = i;
            js.add(j);
        }
        Search[] s = {new Search(js), new Search(js)};
        for (Search x : s) x.start();
        for (Search x : s) x.join();
        System.out.println(Arrays.toString(js.best));
    }

    // Matrix product with rows fetched.

    static remote class Mul implements Runnable {
        double[][] a, b, c;
        int lo, hi;

        Mul(double[][] a, double[][] b, double[][] c, int lo, int hi) {
            this.a = a;
            this.b = b;
            this.c = c;
            this.lo = lo;
            this.hi = hi;
        }

        public void run() {
            for (int i = lo; i < hi; i++)
                for (int j = 0; j < 4; j++) for (int k = 0; k < 4; k++) c[i][j] += a[i][k] * b[k][j];
        }
    }

    static void mul() throws Exception {
        double[][] a = new double[4][4], b = new double[4][4], c = new double[4][4];
        Mul[] m = new Mul[2];
        Thread[] t = new Thread[2];
        for (int i = 0; i < 2; i++) {
            m[i] = new Mul(a, b, c, 2 * i, 2 * i + 2);
            t[i] = new Thread(m[i]);
            t[i].start();
        }
        for (int i = 0; i < 2; i++) {
            t[i].join();
            for (int r = m[i].lo; r < m[i].hi; r++) c[r] = m[i].c[r];
        }
        System.out.println(Arrays.deepToString(c));
    }

    // Split generators, and a config object.

    static class Conf {
        int n;
        double dt;
        List<String> tags = new ArrayList<>();
    }

    static remote class Walk {
        final SplittableRandom r;
        final Conf c;

        Walk(SplittableRandom r, Conf c) {
            this.r = r;
            this.c = c;
        }

        double go() {
            double s = 0;
            for (int i = 0; i < c.n; i++) s += r.nextDouble();
            return s;
        }
    }

    static void walks() {
        SplittableRandom root = new SplittableRandom(1);
        Conf c = new Conf();
        for (int n = 1; n < 4; n++) {
            c.n = n;
            List<Walk> ws = IntStream.range(0, 3)
                    .mapToObj(i -> new Walk(root.split(), c))
                    .toList();
            System.out.println(ws.parallelStream().mapToDouble(Walk::go).sum());
        }
    }

    // Snapshots.

    static remote class Sim {
        double[] s = new double[3];

        void step() {
            for (int i = 0; i < 3; i++) s[i] += 1;
        }

        double[] state() {
            return s;
        }
    }

    static void snaps() {
        Sim sim = new Sim();
        for (int i = 0; i < 9; i++) {
            sim.step();
            double[] s = sim.state();
            if (i % 3 == 0) System.out.println(s[0]);
        }
    }

    // N-body: every step gets all bodies and returns its own.

    static class Body {
        double x, v;
    }

    static remote class Calc {
        Body[] advance(Body[] all, int lo, int hi) {
            Body[] out = new Body[hi - lo];
            for (int i = lo; i < hi; i++) {
                Body b = new Body();
                for (Body o : all) if (o != all[i]) b.v += o.x;
                b.x = all[i].x + b.v;
                out[i - lo] = b;
            }
            return out;
        }
    }

    static void nbody() {
        Body[] bs = new Body[8];
        Arrays.setAll(bs, i -> new Body());
        Calc[] cs = {new Calc(), new Calc()};
        for (int s = 0; s < 9; s++) {
            Body[] now = bs, next = new Body[8];
            for (int i = 0; i < 2; i++) System.arraycopy(cs[i].advance(now, 4 * i, 4 * i + 4), 0, next, 4 * i, 4);
            bs = next;
        }
        System.out.println(bs[0].x);
    }

    public static void main(String[] x) throws Exception {
        ga();
        kmeans();
        rounds();
        sort();
        queens();
        words();
        reuse();
        pipe();
        tsp();
        mul();
        walks();
        snaps();
        nbody();
    }
}
