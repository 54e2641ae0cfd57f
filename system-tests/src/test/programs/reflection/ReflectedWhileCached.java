// oracle: java
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jp.lang.Cached;

/** A reflective write invalidates the copies of a cached object, and an updater is atomic across nodes. */
public class ReflectedWhileCached {
    @Cached
    static remote class Gauge {
        static final AtomicIntegerFieldUpdater<Gauge> LEVEL = AtomicIntegerFieldUpdater.newUpdater(Gauge.class, "level");
        volatile int level;
        int limit;

        int limit() { return limit; }
    }

    static remote class Worker extends Thread {
        final Gauge gauge;

        Worker(Gauge gauge) { this.gauge = gauge; }

        void raiseLimit() throws Exception {
            Field limit = Gauge.class.getDeclaredField("limit");
            limit.setInt(gauge, limit.getInt(gauge) + 1);
        }

        @Override
        public void run() {
            for (int i = 0; i < 100; i++) Gauge.LEVEL.incrementAndGet(gauge);
        }
    }

    public static void main(String[] args) throws Exception {
        Gauge gauge = /** @at 1 */ new Gauge();
        Worker[] workers = new Worker[3];
        for (int node = 0; node < 3; node++) {
            workers[node] = /** @at node */ new Worker(gauge);
            int sum = 0;
            for (int i = 0; i < 20; i++) sum += gauge.limit();
            workers[node].raiseLimit();
            System.out.println(sum + " " + gauge.limit());
        }
        for (Worker worker : workers) worker.start();
        for (Worker worker : workers) worker.join();
        System.out.println(gauge.level);
    }
}
