import java.util.*;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Follows photons through layers of tissue. Threads take batches from a counter, and each batch has a seed of its own, so the
 * result does not depend on who takes which. The options and the totals are static variables.
 */
public class PhotonTransport {
    public static void main(String[] args) throws InterruptedException {
        Options.parse("--photons 6000 --seed 11 --layer 0.1,1.5,40,0.8 --layer 0.3,0.6,12,0.7".split(" "));
        Totals.reset(Options.layers.size());
        AtomicLong nextBatch = new AtomicLong(); //-
        //+ jp.sync.RemoteCounter nextBatch = new jp.sync.RemoteCounter();
        Tracer[] tracers = new Tracer[Options.threads];
        for (int i = 0; i < tracers.length; i++) {
            tracers[i] = new Tracer(nextBatch); // error: Use a jp.sync.RemoteCounter
            tracers[i].start();
        }
        for (Tracer tracer : tracers) tracer.join();
        System.out.print(Totals.report());
    }
}

class Options { //-
//+ remote class Options {
    static final int BATCH = 250;

    static int threads = 3;
    static long photons = 1000;
    static long seed = 1;
    static List<Layer> layers = new ArrayList<>();

    static void parse(String[] words) {
        for (int i = 0; i < words.length; i += 2) {
            String value = words[i + 1];
            switch (words[i]) {
                case "--photons" -> photons = Long.parseLong(value);
                case "--seed" -> seed = Long.parseLong(value);
                case "--layer" -> layers.add(Layer.parse(value));
                default -> throw new IllegalArgumentException("no such option: " + words[i]);
            }
        }
    }
}

/** Lengths are in centimetres. The anisotropy is the mean cosine of the angle of scattering. */
record Layer(double thickness, double absorption, double scattering, double anisotropy) {
    static Layer parse(String text) {
        double[] numbers = Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
        return new Layer(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    double attenuation() {
        return absorption + scattering;
    }
}

/** Counts whole photons, so that sums do not depend on their order. */
class Tally {
    long reflected;
    long transmitted;
    long collisions;
    final long[] absorbed;

    Tally(int layers) {
        absorbed = new long[layers];
    }

    void add(Tally other) {
        reflected += other.reflected;
        transmitted += other.transmitted;
        collisions += other.collisions;
        for (int i = 0; i < absorbed.length; i++) absorbed[i] += other.absorbed[i];
    }

    long photons() {
        return reflected + transmitted + Arrays.stream(absorbed).sum();
    }
}

class Totals { //-
//+ remote class Totals {
    private static Tally sum;

    static synchronized void reset(int layers) {
        sum = new Tally(layers);
    }

    static synchronized void add(Tally part) {
        sum.add(part); // error: each node has its own copy of Totals.sum
    }

    static synchronized String report() {
        StringBuilder text = new StringBuilder(sum.photons() + " photons, " + sum.collisions + " collisions\n");
        text.append(line("reflected", sum.reflected));
        for (int i = 0; i < sum.absorbed.length; i++) text.append(line("absorbed in layer " + i, sum.absorbed[i]));
        return text.append(line("transmitted", sum.transmitted)).toString();
    }

    private static String line(String what, long count) {
        double share = (double) count / sum.photons();
        double error = Math.sqrt(share * (1 - share) / sum.photons());
        return String.format(Locale.ROOT, "%-20s %.4f +- %.4f\n", what, share, error);
    }
}

/** Only the depth and the direction along it matter in flat layers. */
class Photon {
    int layer;
    double depth;
    double cosine = 1;

    /** Moves by some mean free paths. Returns false if that takes the photon out of the tissue. */
    boolean fly(double paths, List<Layer> layers) {
        while (layer >= 0 && layer < layers.size()) {
            Layer here = layers.get(layer);
            double toBorder = cosine > 0 ? (here.thickness() - depth) / cosine : depth / -cosine;
            if (paths < toBorder * here.attenuation()) {
                depth += cosine * paths / here.attenuation();
                return true;
            }
            paths -= toBorder * here.attenuation();
            layer += cosine > 0 ? 1 : -1;
            depth = cosine > 0 || layer < 0 ? 0 : layers.get(layer).thickness();
        }
        return false;
    }

    /** Draws the angle from the Henyey-Greenstein distribution. */
    void scatter(double g, SplittableRandom random) {
        double ratio = (1 - g * g) / (1 - g + 2 * g * random.nextDouble());
        double turn = Math.max(-1, Math.min(1, (1 + g * g - ratio * ratio) / (2 * g)));
        double around = StrictMath.cos(2 * Math.PI * random.nextDouble());
        double sines = Math.sqrt(Math.max(0, (1 - cosine * cosine) * (1 - turn * turn)));
        cosine = cosine * turn + sines * around;
    }
}

remote class Tracer extends Thread {
    private final AtomicLong nextBatch; //-
    //+ private final jp.sync.RemoteCounter nextBatch;

    Tracer(AtomicLong nextBatch) { //-
    //+ Tracer(jp.sync.RemoteCounter nextBatch) {
        this.nextBatch = nextBatch;
    }

    @Override
    public void run() {
        List<Layer> layers = Options.layers; // error: each node has its own copy of Options.layers
        long photons = Options.photons; // error: each node has its own copy of Options.photons
        Tally tally = new Tally(layers.size());
        for (long batch; (batch = nextBatch.getAndIncrement()) * Options.BATCH < photons; ) {
            SplittableRandom random = new SplittableRandom(Options.seed * 1_000_003 + batch); // error: Options.seed
            long count = Math.min(Options.BATCH, photons - batch * Options.BATCH);
            for (long i = 0; i < count; i++) trace(layers, random, tally);
        }
        Totals.add(tally);
    }

    private static void trace(List<Layer> layers, SplittableRandom random, Tally tally) {
        Photon photon = new Photon();
        while (photon.fly(-StrictMath.log(1 - random.nextDouble()), layers)) {
            Layer layer = layers.get(photon.layer);
            tally.collisions++;
            if (random.nextDouble() * layer.attenuation() < layer.absorption()) {
                tally.absorbed[photon.layer]++;
                return;
            }
            photon.scatter(layer.anisotropy(), random);
        }
        if (photon.layer < 0) {
            tally.reflected++;
        } else {
            tally.transmitted++;
        }
    }
}
