import java.util.*;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.*;
import jp.lang.RemoteThread;
import jp.sync.*;

/** The classes of jp.sync pass by reference, whatever their static type. */
class RemoteSynchronizers {
    static remote class Worker extends Thread {
        private final Lock lock;
        private final Condition ready;
        private final BlockingQueue<int[]> queue;

        Worker(Lock lock, Condition ready, BlockingQueue<int[]> queue) {
            this.lock = lock;
            this.ready = ready;
            this.queue = queue;
        }

        @Override public void run() {
            lock.lock();
            queue.add(new int[1]);
            ready.signal();
            lock.unlock();
        }
    }

    static int direct() {
        Lock lock = new RemoteLock();
        Condition ready = lock.newCondition();
        BlockingQueue<int[]> queue = new RemoteQueue<>();
        for (int i = 0; i < 4; i++) new Worker(lock, ready, queue).start();
        new RemoteThread(() -> { lock.lock(); ready.signal(); queue.clear(); }).start();
        return queue.size();
    }

    static int passedIn(Lock lock, Condition ready, BlockingQueue<int[]> queue) {
        new Worker(lock, ready, queue).start();
        new RemoteThread(() -> { lock.lock(); queue.clear(); }).start();
        return queue.size();
    }

    static int atTheCaller(RemoteQueue<int[]> queue, RemoteCounter counter, int[] tries) throws InterruptedException {
        List<int[]> drained = new ArrayList<>();
        queue.drainTo(drained);
        queue.forEach(drained::add);
        queue.removeIf(item -> tries[0]++ > 1);
        counter.updateAndGet(n -> n + tries[0]++);
        queue.take()[0]++;
        return drained.size();
    }

    static void stillLocal(Condition ready, RemoteQueue<int[]> queue) {
        Lock lock = new ReentrantLock();
        new Worker(lock, ready, queue).start(); // error: one ReentrantLock
    }
}
