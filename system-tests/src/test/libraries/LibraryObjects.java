import com.google.common.collect.*;
import com.google.common.graph.*;
import com.google.gson.*;
import java.util.*;
import org.apache.commons.math3.analysis.*;
import org.apache.commons.math3.analysis.integration.*;
import org.apache.commons.math3.analysis.polynomials.*;
import org.apache.commons.math3.complex.*;
import org.apache.commons.math3.distribution.*;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.random.*;
import org.apache.commons.math3.stat.descriptive.*;
import org.apache.commons.math3.transform.*;
import org.apache.commons.math3.util.*;

/** The objects of libraries, of which jpc has only the bytecode. */
public class LibraryObjects {
    static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();
    static final ImmutableList<String> NAMES = ImmutableList.of("a", "b");
    static final ImmutableMap<String, Integer> IDS = ImmutableMap.of("a", 1);
    static final RandomGenerator RNG = new Well19937c(1);
    static final RandomDataGenerator DATA = new RandomDataGenerator(new Well19937c(1));
    static final NormalDistribution NORMAL = new NormalDistribution(0, 1);
    static final FastFourierTransformer FFT = new FastFourierTransformer(DftNormalization.STANDARD);
    static final com.google.common.base.Joiner JOIN = com.google.common.base.Joiner.on(",");
    static final com.google.common.base.Splitter SPLIT = com.google.common.base.Splitter.on(",");

    static class Conf {
        int n;
        List<String> l = new ArrayList<>();
    }

    static remote class W {
        void add(SummaryStatistics s) {
            s.addValue(1);
        }

        double mean(SummaryStatistics s) {
            return s.getMean() + s.getVariance() + s.getN();
        }

        SummaryStatistics part() {
            SummaryStatistics s = new SummaryStatistics();
            s.addValue(2);
            return s;
        }

        RealMatrix mul(RealMatrix a, RealMatrix b) {
            return a.multiply(b).transpose().add(a).scalarMultiply(a.getEntry(0, 0) + a.getNorm());
        }

        RealVector solve(RealMatrix a, RealVector b) {
            return new LUDecomposition(a).getSolver().solve(b.mapAdd(1)).add(a.operate(b));
        }

        void set(RealMatrix a) {
            a.setEntry(0, 0, 1);
        }

        void self(RealVector v) {
            v.mapAddToSelf(1);
        }

        double sample(NormalDistribution d) {
            return d.sample();
        }

        double density(NormalDistribution d) {
            return d.density(1) + d.cumulativeProbability(2) + NORMAL.density(1);
        }

        Complex sq(Complex c) {
            return c.multiply(c).add(Complex.ONE);
        }

        double poly(PolynomialFunction f) {
            return f.value(1)
                    + new SimpsonIntegrator().integrate(100, f, 0, 1)
                    + FastMath.sin(1)
                    + CombinatoricsUtils.binomialCoefficient(5, 2)
                    + CombinatoricsUtils.stirlingS2(5, 2);
        }

        void norm(double[] a) {
            MathArrays.scaleInPlace(2, a);
        }

        double[] scaled(double[] a) {
            FFT.transform(a, TransformType.FORWARD);
            return MathArrays.scale(2, a);
        }

        int count(Multiset<String> m, Multimap<String, String> mm, Table<String, String, Integer> t) {
            int n = 0;
            for (String s : m.elementSet()) n += m.count(s) + mm.get(s).size() + t.get(s, s);
            return n + mm.size();
        }

        void put(Multimap<String, String> mm) {
            mm.put("a", "b");
        }

        void throughViews(Multimap<String, String> lists, int[] cells) {
            lists.get("a").add("b");
            com.google.common.primitives.Ints.asList(cells).replaceAll(n -> 2 * n);
        }

        void bag(Multiset<String> mm) {
            mm.add("a", 2);
        }

        int deg(Graph<String> g) {
            int n = 0;
            for (String s : g.nodes()) n += g.successors(s).size() + g.degree(s);
            return n;
        }

        void edge(MutableGraph<String> g) {
            g.putEdge("a", "b");
        }

        String json(Conf c, JsonObject o) {
            return GSON.toJson(c)
                    + GSON.toJson(this)
                    + GSON.fromJson("", Conf.class).n
                    + o.get("a").getAsInt()
                    + NAMES.get(0)
                    + NAMES.reverse()
                    + IDS.keySet().size()
                    + IDS.get("a")
                    + JOIN.join(NAMES)
                    + SPLIT.splitToList("a");
        }

        void prop(JsonObject o) {
            o.addProperty("a", 1);
        }

        double draw() {
            double d = RNG.nextDouble(); // error: own copy
            return d + DATA.nextInt(1, 2); // error: own copy
        }
    }

    public static void main(String[] x) {
        W w = new W();
        SummaryStatistics s = new SummaryStatistics(), s2 = new SummaryStatistics();
        w.add(s); // error: copy
        s2.addValue(1);
        w.mean(s2);
        w.mean(s2);
        SummaryStatistics p = w.part();
        p.addValue(1);
        System.out.println(s.getMean() + s2.getMean() + p.getMean());
        double[][] raw = new double[2][2];
        RealMatrix a = new Array2DRowRealMatrix(raw),
                b = MatrixUtils.createRealMatrix(2, 2),
                c = MatrixUtils.createRealIdentityMatrix(2);
        RealVector v = new ArrayRealVector(2), u = new ArrayRealVector(2);
        for (int i = 0; i < 2; i++) {
            RealMatrix r = w.mul(a, b);
            r.setEntry(0, 0, 1);
            w.solve(a, v);
            System.out.println(r);
        }
        w.set(c); // error: copy
        w.self(u); // error: copy
        System.out.println(
                a.getEntry(0, 0) + b.getTrace() + c.getEntry(0, 0) + v.getNorm() + u.getEntry(0) + raw[0][0]);
        NormalDistribution d = new NormalDistribution(new MersenneTwister(1), 0, 1), e = new NormalDistribution();
        for (int i = 0; i < 2; i++) w.sample(d); // error: copy
        Complex z = new Complex(1, 2);
        PolynomialFunction f = new PolynomialFunction(new double[] {1, 2});
        double[] in = {1}, out = {1};
        for (int i = 0; i < 2; i++) {
            w.density(e);
            w.sq(z);
            w.poly(f);
            w.scaled(in);
        }
        w.norm(out); // error: copy
        System.out.println(in[0] + out[0]);
        Multiset<String> m = HashMultiset.create(), m2 = HashMultiset.create();
        Multimap<String, String> mm = ArrayListMultimap.create(), mm2 = HashMultimap.create();
        Table<String, String, Integer> t = HashBasedTable.create();
        MutableGraph<String> g = GraphBuilder.undirected().build(),
                g2 = GraphBuilder.directed().build();
        Conf conf = new Conf();
        JsonObject o = new JsonObject(), o2 = new JsonObject();
        for (int i = 0; i < 2; i++) {
            w.count(m, mm, t);
            w.deg(g);
            w.json(conf, o);
        }
        w.put(mm2); // error: copy
        w.bag(m2); // error: copy
        w.edge(g2); // error: copy
        w.prop(o2); // error: copy
        System.out.println(mm2.size() + m2.count("a") + g2.edges().size() + "" + o2 + g + m + mm + t);
        Multimap<String, String> lists = ArrayListMultimap.create();
        int[] cells = {1};
        w.throughViews(
                lists, // error: copy of lists
                cells); // error: copy of cells
        System.out.println(lists.size() + cells[0]);
        w.draw();
    }
}
