package bench.mpi;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** The collective operations that are measured. An order is an operation's number and how often to repeat it. */
@SuppressWarnings("EnumOrdinal") // The ranks and their driver run the same class.
enum Collective {
    BARRIER,
    /** The all-reduce of one {@code double}. */
    NUMBER,
    /** That of a {@code double[]} of {@link #ELEMENTS}, in place. */
    ARRAY,
    /** {@code jp.sync.Barrier}, which only JavaParty has. */
    SYNC,
    /** As {@link #ARRAY} in a direct buffer, which only MPI takes. */
    BUFFER;

    static final int ELEMENTS = 1 << 20;

    String order(int count) {
        return ordinal() + " " + count;
    }

    /** One of two ranks. */
    interface Rank {
        /** Gives both ranks the order of rank 0. The other must wait without using a core. */
        int[] share(int[] order) throws Exception;

        void repeat(Collective operation, int count) throws Exception;
    }

    /** Takes orders until the standard input ends. Rank 0 reads them, and prints the nanoseconds of one operation. */
    static void obey(int number, Rank rank) throws Exception {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (true) {
            int[] order = rank.share(number == 0 ? read(orders) : new int[2]);
            if (order[1] == 0) {
                return;
            }
            Collective operation = values()[order[0]];
            rank.repeat(operation, 1);
            long start = System.nanoTime();
            rank.repeat(operation, order[1]);
            if (number == 0) {
                System.out.println(RankPair.ANSWER + (double) (System.nanoTime() - start) / order[1]);
            }
        }
    }

    private static int[] read(BufferedReader orders) throws IOException {
        String line = orders.readLine();
        String[] words = (line != null ? line : "0 0").split(" ", -1);
        return new int[] {Integer.parseInt(words[0]), Integer.parseInt(words[1])};
    }
}
