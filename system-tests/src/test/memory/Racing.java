import jp.lang.Shared;
import jp.sync.*;

/** Three nodes write one element between the same two barriers, again and again. */
public class Racing {
    static remote class Racer extends Thread {
        private final int[] cells;
        private final Barrier barrier;
        private final int id;

        Racer(int[] cells, Barrier barrier, int id) { this.cells = cells; this.barrier = barrier; this.id = id; }

        @Override
        public void run() {
            try {
                for (int round = 1; round <= 20; round++) {
                    cells[7] = 3 * round + id;
                    // So each has written before any publishes.
                    Thread.sleep(20);
                    barrier.sync();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        int seen() { return cells[7]; }
    }

    public static void main(String[] args) throws Exception {
        @Shared int[] cells = new int[10];
        Barrier barrier = BarrierFactory.createBarrier(3);
        Racer[] racers = new Racer[3];
        for (int k = 0; k < 3; k++) (racers[k] = /** @at k */ new Racer(cells, barrier, k)).start();
        for (Racer racer : racers) racer.join();
        System.out.println(cells[7] / 3 + " " + (racers[1].seen() == cells[7] && racers[2].seen() == cells[7]));
    }
}
