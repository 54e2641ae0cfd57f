import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Everyday code that reads its arguments and constants, or changes only what is its own. */
class Everyday {
    static final int N = 100;
    static final double[] WEIGHTS = {1, 2, 3};
    static final List<String> WORDS = Arrays.asList("a", "b");
    static final Map<String, Integer> IDS = Map.of("a", 1);
    static final java.util.regex.Pattern P = java.util.regex.Pattern.compile("a");
    static final Comparator<String> BY = Comparator.comparing(String::length);
    static final int[][] DIRS = {{0, 1}, {1, 0}};
    static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("a");
    static final Vec ZERO = new Vec();
    static final int[] PRIMES = sieve();
    static int[] sieve() { int[] p = new int[4]; p[0] = 2; return p; }

    static class Vec { double x, y; Vec plus(Vec o) { Vec v = new Vec(); v.x = x + o.x; return v; } void add(Vec o) { x += o.x; } Vec copy() { Vec v = new Vec(); v.x = x; return v; } }
    static class Star { Vec pos = new Vec(), vel = new Vec(); }
    static class Tour { int[] cities; int len; Tour extend(int c) { Tour t = new Tour(); t.cities = Arrays.copyOf(cities, cities.length + 1); t.cities[cities.length] = c; return t; } }

    static remote class Best { Tour best; synchronized void offer(Tour t) { if (best == null || t.len < best.len) best = t; } synchronized Tour get() { return best; } }
    static remote class Jobs { private final Deque<Tour> q = new ArrayDeque<>(); synchronized void put(Tour t) { q.add(t); } synchronized Tour take() { return q.poll(); } }

    static remote class Tsp extends Thread {
        int[][] dist; Best best; Jobs jobs;
        Tsp(int[][] dist, Best best, Jobs jobs) { this.dist = dist; this.best = best; this.jobs = jobs; }
        public void run() {
            for (Tour t; (t = jobs.take()) != null; ) {
                t.len += dist[0][1];
                best.offer(t);
                Tour u = t.extend(1);
                jobs.put(u);
            }
            for (int[] d : DIRS) LOG.info(d[0] + WORDS.get(0) + IDS.get("a") + P.matcher("a").find() + WEIGHTS[0] + PRIMES[0]);
            List<String> w = new ArrayList<>(WORDS); w.sort(BY); w.add("x");
            Vec sum = ZERO; sum = sum.plus(sum); sum.add(ZERO);
            double[] mine = WEIGHTS.clone(); mine[0]++;
            List<String> up = WORDS.stream().filter(s -> s.isEmpty()).collect(Collectors.toList()); up.add("x");
            List<String> so = WORDS.stream().sorted().toList();
            for (Iterator<String> it = WORDS.iterator(); it.hasNext(); ) it.next();
            String[] arr = WORDS.toArray(new String[0]); Arrays.sort(arr);
            double[] sc = Arrays.stream(WEIGHTS).sorted().toArray(); sc[0] = 1;
        }
    }

    static remote class Counter {
        Map<String, Integer> total = new HashMap<>();
        Map<String, List<Integer>> index = new HashMap<>();
        List<Star> bodies = new ArrayList<>();
        Map<String, Integer> count(List<String> lines) { Map<String, Integer> m = new HashMap<>(); for (String l : lines) m.merge(l, 1, Integer::sum); return m; }
        void merge(Map<String, Integer> part) { part.forEach((k, v) -> total.merge(k, v, Integer::sum)); }
        void all(Map<String, Integer> part) { total.putAll(part); }
        Map<String, Integer> total() { return total; }
        Vec force(List<Star> all) { Vec f = new Vec(); for (Star b : all) f.add(b.pos); return f; }
        int[] merge(int[] a, int[] b) { int[] r = new int[a.length + b.length]; System.arraycopy(a, 0, r, 0, a.length); r[0]++; return r; }
        List<Star> step(List<Star> mine) { for (Star b : mine) b.pos.add(b.vel); return mine; }
        String show(StringBuilder sb) { return sb.toString() + sb.length() + sb.substring(1); }
        long when(Date d, Calendar c, BitSet b, java.nio.ByteBuffer buf) { return d.getTime() + c.get(1) + b.nextSetBit(0) + buf.getInt(0); }
        int[] sort(int[] a) {
            if (a.length < 2) return a;
            int[] l = Arrays.copyOfRange(a, 0, 1), r = Arrays.copyOfRange(a, 1, a.length);
            l = new Counter().sort(l); r = new Counter().sort(r);
            return merge(l, r);
        }
        void log(Object... xs) { System.out.printf("%s", xs); }
        void put(String k, Vec v) { Star b = new Star(); b.pos = v.copy(); bodies.add(b); }
        void move() { for (Star b : bodies) b.pos.x++; }
    }

    public static void main(String[] args) throws Exception {
        int[][] dist = new int[N][N];
        dist[0][0] = 1;
        Best best = new Best(); Jobs jobs = new Jobs();
        for (int i = 0; i < 4; i++) new Tsp(dist, best, jobs).start();
        System.out.println(dist[0][1]);
        Counter c = new Counter();
        List<String> lines = new ArrayList<>();
        Map<String, Integer> m = c.count(lines);
        m.put("a", 1); c.merge(m); c.all(m); System.out.println(m + " " + lines);
        Map<String, Integer> sum = new HashMap<>(c.total());
        for (int i = 0; i < 3; i++) new Counter().total().forEach((k, v) -> sum.merge(k, v, Integer::sum));
        sum.forEach((k, v) -> System.out.println(k + v));
        List<Map.Entry<String, Integer>> top = new ArrayList<>(c.total().entrySet());
        top.sort(Map.Entry.comparingByValue());
        List<Star> all = new ArrayList<>();
        for (int i = 0; i < 9; i++) { Vec f = c.force(all); f.x++; all = c.step(all); }
        System.out.println(all);
        Date d = new Date(); BitSet b = new BitSet(); StringBuilder sb = new StringBuilder();
        c.when(d, null, b, null); c.show(sb); c.log(d, b, sb); System.out.println("" + d + b + sb);
        Vec v = new Vec(); c.put("a", v); System.out.println(v.x);
        int[] a = {2, 1}; int[] s = c.sort(a); System.out.println(a[0] + s[0]);
        List<Star> bs = c.bodies; bs.sort(null); for (Star x : bs) System.out.println(x.pos.x);
        Map<String,Integer> t2 = c.total; t2.remove("a"); System.out.println(t2.size());
        ExecutorService pool = Executors.newFixedThreadPool(2);
        int[] results = new int[4];
        for (int i = 0; i < 4; i++) { int k = i; pool.submit(() -> results[k] = c.sort(a)[0]); }
        System.out.println(results[0]);
    }
}
