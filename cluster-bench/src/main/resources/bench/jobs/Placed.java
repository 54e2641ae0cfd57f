import jp.internal.cluster.Job;
import jp.lang.RemoteThread;

/** A thread on each node calls objects of its own. The arguments are how they are placed, and the steps of each thread. */
public class Placed {
    static final int CELLS = 8;

    static remote class Cell {
        private long value;

        long next(long x) {
            value += x;
            return value ^ (value >>> 7);
        }
    }

    static remote class Driver extends RemoteThread {
        private final Cell[] cells;
        private final Cell neighbour;
        private final long steps;
        private final long stepsBetweenVisits;
        long messages;

        Driver(Cell[] cells, Cell neighbour, long steps, long stepsBetweenVisits) {
            this.cells = cells;
            this.neighbour = neighbour;
            this.steps = steps;
            this.stepsBetweenVisits = stepsBetweenVisits;
        }

        @Override
        public void run() {
            long x = 1;
            for (long done = 0; done < steps; done += stepsBetweenVisits) {
                x = neighbour.next(stretch(x));
            }
            messages = Job.current().endpoint().control().requestsSent();
        }

        /** Each result chooses the next target, so that the calls cannot travel together. */
        private long stretch(long x) {
            for (long i = 0; i < stepsBetweenVisits; i++) {
                x = cells[(int) ((x + i) & (CELLS - 1))].next(x | 1);
            }
            return x;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int away = args[0].equals("badly") ? 1 : 0;
        long steps = Long.parseLong(args[1]);
        Cell[][] cells = new Cell[2][CELLS];
        for (int node = 0; node < 2; node++) {
            for (int i = 0; i < CELLS; i++) {
                cells[node][i] = /** @at node + away */ new Cell();
            }
        }
        Driver[] drivers = new Driver[2];
        for (int node = 0; node < 2; node++) {
            drivers[node] = /** @at node */ new Driver(cells[node], cells[1 - node][0], steps, Long.parseLong(args[2]));
        }
        long start = System.nanoTime();
        for (Driver driver : drivers) {
            driver.start();
        }
        for (Driver driver : drivers) {
            driver.join();
        }
        System.out.println("time " + (System.nanoTime() - start));
        System.out.println("messages " + (drivers[0].messages + drivers[1].messages + jp.internal.placement.adaptive.AdaptivePlacer.of(jp.internal.cluster.Job.current()).messages()));
    }
}
