import java.util.concurrent.locks.Condition;
import jp.lang.*;
import jp.sync.*;

/** What the random programs of SharingDifferentialTest use: a barrier for each kind of synchronization, and a remote helper. */
public class Meetings {
    static final int THREADS = 5;

    @Shared static volatile int passed;
    @Shared static int arrived;

    static remote class Place {
        volatile int turn;
        int count;

        synchronized void meet(int goal) throws InterruptedException {
            count++;
            notifyAll();
            while (count < goal) wait();
        }
    }

    static remote class Helper {
        @Shared final long[] cells = new long[40];

        long[] cells() { return cells; }
        void put(int index, long value) { cells[index] += value; }
        void add(long[] array, int index, long value) { array[index] += value; }
    }

    private final Barrier barrier = BarrierFactory.createBarrier(THREADS);
    final Team team = Team.of(THREADS);
    private final Place place = new Place();
    private final RemoteLock lock = new RemoteLock();
    private final Condition changed = lock.newCondition();
    private final RemoteCounter counter = new RemoteCounter();
    private final RemoteLatch[] latches = new RemoteLatch[12];
    private final RemoteQueue<?>[] queues = new RemoteQueue<?>[THREADS];
    @Shared private final int[] onArray = {0}, underLock = {0};

    Meetings() {
        passed = arrived = 0;
        for (int i = 0; i < latches.length; i++) latches[i] = new RemoteLatch(THREADS);
        for (int i = 0; i < THREADS; i++) queues[i] = new RemoteQueue<Integer>();
    }

    private static synchronized void meetAtClass(int goal) throws InterruptedException {
        arrived++;
        Meetings.class.notifyAll();
        while (arrived < goal) Meetings.class.wait();
    }

    /** @param rounds how often this thread has met the others in each way */
    @SuppressWarnings("unchecked")
    void meet(int kind, Team.Member me, int[] rounds) throws InterruptedException {
        int id = me.rank(), round = rounds[kind]++, first = round * THREADS, goal = first + THREADS;
        switch (kind) {
            case 0 -> barrier.sync();
            case 1 -> place.meet(goal);
            case 2 -> meetAtClass(goal);
            case 3 -> {
                Object monitor = onArray;
                synchronized (monitor) {
                    onArray[0]++;
                    monitor.notifyAll();
                    while (onArray[0] < goal) monitor.wait();
                }
            }
            case 4 -> {
                while (passed != first + id) Thread.sleep(1);
                passed++;
                while (passed < goal) Thread.sleep(1);
            }
            case 5 -> {
                while (place.turn != first + id) Thread.sleep(1);
                place.turn++;
                while (place.turn < goal) Thread.sleep(1);
            }
            case 6 -> {
                lock.lock();
                underLock[0]++;
                changed.signalAll();
                while (underLock[0] < goal) changed.await();
                lock.unlock();
            }
            case 7 -> {
                counter.incrementAndGet();
                while (counter.get() < goal) Thread.sleep(1);
            }
            case 8 -> {
                latches[round].countDown();
                latches[round].await();
            }
            case 9 -> me.barrier();
            case 10 -> me.allReduce(id, Team.Op.SUM);
            default -> {
                // A token goes round twice, so most threads hear of each other only through a chain.
                for (int lap = 0; lap < 2; lap++) {
                    if (id > 0) queues[id].take();
                    ((RemoteQueue<Integer>) queues[(id + 1) % THREADS]).put(lap);
                    if (id == 0) queues[id].take();
                }
            }
        }
    }

    static void axpy(double[] y, double factor, double[] x, int from, int to) {
        for (int i = from; i < to; i++) y[i] += factor * x[i];
    }

    /** Gives the values that only a comparison of raw bits tells apart, among others. */
    static double odd(long value) {
        return value % 7 == 0 ? -0.0 : value % 11 == 0 ? 0.0 : value % 1013 / 8.0;
    }
}
