import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jp.lang.Shared;

/** A node runs out of memory for twins, goes on, and loses none of the writes that it had made. */
public class FullHeap {
    static final int EARLY = 100_000;

    static remote class Writer {
        boolean runsOut(long[] data) {
            Arrays.hashCode(data);
            List<byte[]> ballast = new ArrayList<>();
            // That leaves room for the twins of half the array.
            long room = Runtime.getRuntime().maxMemory() - 12L * data.length;
            for (; room > 0; room -= 1 << 16) ballast.add(new byte[1 << 16]);
            Arrays.fill(data, 0, EARLY, 1);
            try {
                Arrays.fill(data, EARLY, data.length, 2);
            } catch (OutOfMemoryError e) {
                ballast.clear();
                data[data.length - 1] = 3;
            }
            return ballast.isEmpty();
        }
    }

    public static void main(String[] args) {
        @Shared long[] data = new long[4_000_000];
        boolean ranOut = (/** @at 1 */ new Writer()).runsOut(data);
        long sum = 0;
        for (long value : data) sum += value;
        System.out.println(ranOut + " " + sum);
    }
}
