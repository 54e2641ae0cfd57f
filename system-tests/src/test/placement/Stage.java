import java.util.List;
import java.util.function.BooleanSupplier;
import jp.internal.placement.adaptive.AdaptivePlacer;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;

/** What the scenes share. */
class Stage {
    interface Step {
        void run() throws Exception;
    }

    /** Repeats a step on its node. */
    static remote class Driver extends RemoteThread {
        private Step step;
        private volatile boolean stopped;
        private long steps;

        Driver(Step step) {
            this.step = step;
        }

        @Override
        public void run() {
            try {
                for (; !stopped; steps++) {
                    step.run();
                }
            } catch (Exception e) {
                e.printStackTrace();
                System.exit(1);
            }
        }

        long finish() throws InterruptedException {
            stopped = true;
            join();
            // A thread that has ended may still be referred to, and must not keep what it called.
            step = null;
            return steps;
        }
    }

    static remote class Cell {
        long count;

        long next() {
            return ++count;
        }

        long plus(long more) {
            return count += more;
        }
    }

    static Driver drive(int node, Step step) {
        Driver driver = /** @at node */ new Driver(step);
        driver.start();
        return driver;
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    static void awaitOn(int node, Object... objects) throws InterruptedException {
        await(() -> List.of(objects).stream().allMatch(object -> DistributedRuntime.getLocation(object) == node));
    }

    /** A move takes two rounds. */
    static void awaitRounds(int count) throws InterruptedException {
        long last = AdaptivePlacer.of(jp.internal.cluster.Job.current()).rounds() + count;
        await(() -> AdaptivePlacer.of(jp.internal.cluster.Job.current()).rounds() >= last);
    }

    static List<Integer> nodesOf(Object... objects) {
        return List.of(objects).stream().map(DistributedRuntime::getLocation).toList();
    }
}
