package manual;

import java.util.Map;
import java.util.concurrent.*;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteError;
import jp.lang.RemoteThread;

class PortingPage {
    static
    //> porting.md: class Shared

    static remote class Worker implements Runnable {
        int ranOn = -1;

        void take(Object value) {}
        public void run() { ranOn = DistributedRuntime.getMachineID(); }
    }

    static void check() throws Exception {
        Shared shared = /** @at 1 */ new Shared();
        shared.permits.acquire();
        for (String word : "a b a".split(" ")) shared.counts.merge(word, 1, Integer::sum);
        Check.equal(1, shared.permits.availablePermits());
        Check.equal(Map.of("a", 2, "b", 1), shared.counts);

        Worker worker = /** @at 2 */ new Worker();
        RemoteThread thread = /** @at 1 */ new RemoteThread(worker);
        thread.start();
        thread.join();
        Check.equal(2, worker.ranOn);

        ExecutorService local = Executors.newFixedThreadPool(1);
        try {
            worker.take(local);
            throw new AssertionError("a pool of the JDK was passed");
        } catch (RemoteError expected) {
            local.shutdown();
        }
    }
}
