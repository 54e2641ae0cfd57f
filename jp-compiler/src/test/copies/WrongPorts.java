import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;
import jp.lang.*;
import jp.sync.*;

/** Programs of many kinds that share what a call copies. */
public class WrongPorts {
    static remote class Fill implements Runnable {
        final int[] a;
        final int id;

        Fill(int[] a, int id) {
            this.a = a;
            this.id = id;
        }

        public void run() {
            a[id] = id * id;
        }
    }

    static void pool() throws Exception {
        int[] r = new int[4];
        ExecutorService ex = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 4; i++) ex.execute(new Fill(r, i)); // error: copy
        ex.shutdown();
        ex.awaitTermination(1, TimeUnit.DAYS);
        System.out.println(IntStream.of(r).sum());
    }

    static class Acc {
        private long n;

        synchronized void add(long x) {
            n += x;
        }

        synchronized long get() {
            return n;
        }
    }

    static remote class Adder extends Thread {
        Acc a;

        Adder(Acc a) {
            this.a = a;
        }

        public void run() {
            a.add(1);
        }
    }

    static void acc() throws Exception {
        Acc a = new Acc();
        List<Adder> l = new ArrayList<>();
        for (int i = 0; i < 4; i++) l.add(new Adder(a)); // error: copy
        l.forEach(Adder::start);
        for (Adder t : l) t.join();
        System.out.println(a.get());
    }

    static class Work {
        int next;

        synchronized int take() {
            return next < 9 ? next++ : -1;
        }
    }

    static remote class Taker extends Thread {
        Work w;
        long sum;

        Taker(Work w) {
            this.w = w;
        }

        public void run() {
            for (int i; (i = w.take()) >= 0; ) sum += i;
        }
    }

    static void work() throws Exception {
        Work w = new Work();
        Taker[] t = new Taker[2];
        for (int i = 0; i < 2; i++) (t[i] = new Taker(w)).start(); // error: copy
        for (Taker x : t) {
            x.join();
            System.out.println(x.sum);
        }
    }

    static remote class Popper extends Thread {
        Deque<int[]> q;
        long sum;

        Popper(Deque<int[]> q) {
            this.q = q;
        }

        public void run() {
            for (; ; ) {
                int[] j;
                synchronized (q) {
                    if (q.isEmpty()) return;
                    j = q.pop();
                }
                sum += j[0];
            }
        }
    }

    static void pop() throws Exception {
        Deque<int[]> q = new ArrayDeque<>();
        q.push(new int[1]);
        Popper a = new Popper(q), b = new Popper(q); // error: copy
        a.start();
        b.start();
        a.join();
        b.join();
        System.out.println(a.sum + b.sum);
    }

    static remote class Spin extends Thread {
        volatile long[] sync;
        int id;
        double[][] g;

        Spin(int id, double[][] g, long[] s) {
            this.id = id;
            this.g = g;
            sync = s;
        }

        public void run() {
            for (int p = 0; p < 9; p++) {
                sync[id]++;
                while (sync[1 - id] < sync[id])
                    ;
            }
        }
    }

    static void spin() throws Exception {
        long[] s = new long[2];
        Spin[] t = new Spin[2];
        for (int i = 0; i < 2; i++) {
            t[i] = new Spin(i, null, s); // error: copy
            t[i].start();
        }
        for (Spin x : t) x.join();
    }

    static remote class Sor extends Thread {
        double[] g;
        int lo, hi;
        Barrier b;

        Sor(double[] g, int lo, int hi, Barrier b) {
            this.g = g;
            this.lo = lo;
            this.hi = hi;
            this.b = b;
        }

        public void run() {
            try {
                for (int s = 0; s < 9; s++) {
                    for (int i = lo; i < hi; i++) g[i] = g[i - 1] + g[i + 1];
                    b.sync();
                }
            } catch (InterruptedException e) {
            }
        }
    }

    static void sor() throws Exception {
        double[] g = new double[10];
        Barrier b = BarrierFactory.createBarrier(2);
        Sor[] t = new Sor[2];
        for (int i = 0; i < 2; i++) {
            t[i] = new Sor(g, 1 + 4 * i, 5 + 4 * i, b); // error: copy
            t[i].start();
        }
        for (Sor x : t) {
            x.join();
            System.arraycopy(x.g, x.lo, g, x.lo, 4);
        }
        System.out.println(g[3]);
    }

    static remote class Phase {
        double[] g;
        int lo, hi;

        Phase(double[] g, int lo, int hi) {
            this.g = g;
            this.lo = lo;
            this.hi = hi;
        }

        void step() {
            for (int i = lo; i < hi; i++) g[i] = g[i - 1] + g[i + 1];
        }
    }

    static void phases() throws Exception {
        double[] g = new double[10];
        List<Phase> t = new ArrayList<>();
        ExecutorService ex = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 2; i++) t.add(new Phase(g, 1 + 4 * i, 5 + 4 * i)); // error: copy
        for (int s = 0; s < 9; s++) {
            List<Future<?>> fs = new ArrayList<>();
            for (Phase p : t) fs.add(ex.submit(p::step));
            for (Future<?> f : fs) f.get();
        }
        for (Phase x : t) System.out.println(x.g[x.lo]);
    }

    static void async() {
        double[] g = new double[10];
        List<Phase> t = new ArrayList<>();
        for (int i = 0; i < 2; i++) t.add(new Phase(g, 1 + 4 * i, 5 + 4 * i)); // error: copy
        for (int s = 0; s < 9; s++) Async.runAll(t, Phase::step).join();
        for (Phase x : t) System.out.println(x.g[x.lo]);
    }

    static remote class Hist extends Thread {
        int[] h;

        Hist(int[] h) {
            this.h = h;
        }

        public void run() {
            for (int i = 0; i < 9; i++)
                synchronized (h) {
                    h[i % 3]++;
                }
        }
    }

    static void hist() throws Exception {
        int[] h = new int[3];
        Hist[] t = new Hist[2];
        for (int i = 0; i < 2; i++) {
            t[i] = new Hist(h); // error: copy
            t[i].start();
        }
        for (Hist x : t) x.join();
        System.out.println(t[0].h[0]);
    }

    static remote class Binner extends Thread {
        final int[] bins;
        final RemoteLock lock;

        Binner(int[] bins, RemoteLock lock) {
            this.bins = bins;
            this.lock = lock;
        }

        public void run() {
            for (int i = 0; i < 9; i++) {
                lock.lock();
                bins[i % 3]++;
                lock.unlock();
            }
        }
    }

    static void bins() throws Exception {
        int[] bins = new int[3];
        RemoteLock lock = new RemoteLock();
        Binner[] all = new Binner[2];
        for (int i = 0; i < 2; i++) all[i] = new Binner(bins, lock); // error: copy
        for (Binner binner : all) binner.start();
        for (Binner binner : all) binner.join();
        System.out.println(all[0].bins[0]);
    }

    static remote class Filter {
        boolean isNew(Set<String> seen, String word) {
            return seen.add(word);
        }
    }

    static void firstTimes() {
        Set<String> seen = new HashSet<>();
        for (String word : List.of("a", "a")) System.out.println(new Filter().isNew(seen, word)); // error: copy
    }

    interface Listener {
        void on(int x);
    }

    static class Log implements Listener {
        final StringBuilder sb = new StringBuilder();

        public void on(int x) {
            sb.append(x);
        }
    }

    static remote class Src {
        final List<Listener> ls = new ArrayList<>();

        void add(Listener l) {
            ls.add(l);
        }

        void fire() {
            ls.forEach(l -> l.on(1));
        }
    }

    static void listen() {
        Src s = new Src();
        Log l = new Log();
        s.add(l); // error: copy
        s.fire();
        System.out.println(l.sb);
    }

    static class Node {
        List<Node> out = new ArrayList<>();
        boolean seen;
    }

    static remote class Bfs extends Thread {
        Node n;
        int count;

        Bfs(Node n) {
            this.n = n;
        }

        public void run() {
            Deque<Node> q = new ArrayDeque<>(List.of(n));
            while (!q.isEmpty())
                for (Node m : q.poll().out)
                    synchronized (m) {
                        if (!m.seen) {
                            m.seen = true;
                            count++;
                            q.add(m);
                        }
                    }
        }
    }

    static void bfs() throws Exception {
        Node[] g = new Node[9];
        for (int i = 0; i < 9; i++) g[i] = new Node();
        for (int i = 0; i < 9; i++) g[i].out.add(g[(i + 1) % 9]);
        Bfs[] t = new Bfs[2];
        for (int i = 0; i < 2; i++) {
            t[i] = new Bfs(g[i]); // error: copy
            t[i].start();
        }
        for (Bfs x : t) {
            x.join();
            System.out.println(x.count);
        }
    }

    static class Holder {
        static Holder one;

        static synchronized Holder get() {
            if (one == null) one = new Holder(); // error: own copy
            return one;
        }

        int n;
    }

    static remote class User {
        void go() {
            Holder.get().n++;
        }
    }

    static void single() {
        new User().go();
        new User().go();
        System.out.println(Holder.get().n);
    }

    static class Rec extends RecursiveAction {
        final Box b;
        final double[] a;
        final int d;

        Rec(Box b, double[] a, int d) {
            this.b = b;
            this.a = a;
            this.d = d;
        }

        protected void compute() {
            if (d > 0) invokeAll(new Rec(b, a, d - 1), new Rec(b, a, d - 1));
            else b.scale(a); // error: copy
        }
    }

    static remote class Box {
        void scale(double[] a) {
            a[0] *= 2;
        }

        void buf(java.nio.DoubleBuffer b) {
            b.put(0, 1);
        }

        void bits(BitSet b) {
            b.set(1);
        }

        void st(DoubleSummaryStatistics s) {
            s.accept(1);
        }

        void ad(LongAdder a) {
            a.increment();
        }

        void pr(Properties p) {
            p.setProperty("a", "b");
        }

        void m(Map<String, List<int[]>> m) {
            for (var e : m.entrySet()) e.getValue().get(0)[0] = 1;
        }
    }

    static void misc() {
        double[] a = {1};
        ForkJoinPool.commonPool().invoke(new Rec(new Box(), a, 3));
        System.out.println(a[0]);
        Box b = new Box();
        double[] raw = new double[2];
        BitSet bs = new BitSet();
        var st = new DoubleSummaryStatistics();
        var ad = new LongAdder();
        var p = new Properties();
        int[] cell = {0};
        b.buf(java.nio.DoubleBuffer.wrap(raw)); // error: copy
        b.bits(bs); // error: copy
        b.st(st); // error: copy
        b.ad(ad); // error: copy
        b.pr(p); // error: copy
        b.m(Map.of("a", List.of(cell))); // error: copy
        System.out.println(raw[0] + " " + bs.cardinality() + st.getSum() + ad.sum() + p.getProperty("a") + cell[0]);
    }

    static remote class Gen extends Thread {
        Random r;
        double s;

        Gen(Random r) {
            this.r = r;
        }

        public void run() {
            s = r.nextDouble();
        }
    }

    static void gen() throws Exception {
        Random r = new Random();
        for (int i = 0; i < 2; i++) {
            Gen g = new Gen(r); // error: copy
            g.start();
            g.join();
            System.out.println(g.s);
        }
    }

    static remote class Flag extends Thread {
        boolean[] stop;

        Flag(boolean[] s) {
            stop = s;
        }

        public void run() {
            while (!stop[0]) Thread.yield();
        }
    }

    static void flag() throws Exception {
        boolean[] s = {false};
        Flag f = new Flag(s); // error: copy
        f.start();
        Thread.sleep(9);
        s[0] = true;
        f.join();
    }

    static remote class Prefix extends Thread {
        int[] a;
        int lo;
        Prefix prev;

        Prefix(int[] a, int lo, Prefix p) {
            this.a = a;
            this.lo = lo;
            prev = p;
        }

        public void run() {
            try {
                if (prev != null) prev.join();
            } catch (InterruptedException e) {
            }
            a[lo] += a[lo - 1];
        }
    }

    static void prefix() throws Exception {
        int[] a = new int[4];
        Prefix p = null;
        for (int i = 1; i < 4; i++) {
            p = new Prefix(a, i, p); // error: copy
            p.start();
        }
        p.join();
        System.out.println(p.a[3]);
    }

    public static void main(String[] x) throws Exception {
        pool();
        acc();
        work();
        pop();
        spin();
        sor();
        phases();
        async();
        hist();
        bins();
        firstTimes();
        listen();
        bfs();
        single();
        misc();
        gen();
        flag();
        prefix();
    }
}
