import java.util.Arrays;
import java.util.Random;

/** Prints the median time of a call to node 1 in microseconds: without arguments, and with 1 MB. */
public remote class CallCost {
    private static final long WARM_UP_NANOS = 3_000_000_000L;
    private static final int SAMPLES = 21;

    void ping() {}

    void take(byte[] bytes) {}

    public static void main(String[] args) {
        /** @at 1 */
        CallCost other = new CallCost();
        // Random, so that compression gains nothing.
        byte[] bytes = new byte[1_000_000];
        new Random(1).nextBytes(bytes);
        System.out.println(median(() -> other.ping(), 2000) + " " + median(() -> other.take(bytes), 50));
    }

    private static double median(Runnable call, int batch) {
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            time(call, batch);
        }
        double[] samples = new double[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            samples[i] = time(call, batch);
        }
        Arrays.sort(samples);
        return samples[SAMPLES / 2];
    }

    private static double time(Runnable call, int batch) {
        long start = System.nanoTime();
        for (int i = 0; i < batch; i++) {
            call.run();
        }
        return (System.nanoTime() - start) / 1000.0 / batch;
    }
}
