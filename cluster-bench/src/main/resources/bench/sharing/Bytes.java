import jp.lang.*;
import jp.sync.*;

/** Takes a kernel, its size, the elements of its halo and its exchanges a step. Prints the bytes of one step, and then those of an exchange by hand. */
public class Bytes {
    static final int STEPS = 20;

    interface Steps {
        void run(int steps) throws InterruptedException;
    }

    static long total() {
        return Traffic.of(0).bytesWith(1) + Traffic.of(1).bytesWith(0);
    }

    /** The difference of two runs leaves out what it costs to hand out the data, and to gather the result. */
    static long perStep(Steps work) throws InterruptedException {
        work.run(1);
        long start = total();
        work.run(STEPS);
        long middle = total();
        work.run(2 * STEPS);
        return (total() - middle - (middle - start)) / STEPS;
    }

    static void exchange(int elements, int times) {
        Team.run(Solve.WORKERS, me -> {
            for (int i = 0; i < times; i++) {
                me.sendReceive(1 - me.rank(), new double[elements], 1 - me.rank());
            }
        });
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(perStep(steps -> Solve.solve(args[0], Integer.parseInt(args[1]), steps)));
        System.out.println(perStep(steps -> exchange(Integer.parseInt(args[2]), steps * Integer.parseInt(args[3]))));
    }
}
