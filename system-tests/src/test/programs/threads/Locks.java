import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.sync.RemoteLock;

/** A RemoteLock excludes, belongs to a thread on whatever node that is, and has working conditions. */
public class Locks {
    static remote class Cell {
        int value;

        int reenter(RemoteLock lock) {
            lock.lock();
            return lock.getHoldCount();
        }

        void release(Lock lock) { lock.unlock(); }
    }

    interface Task { void run() throws InterruptedException; }

    static RemoteThread start(int node, Task task) {
        RemoteThread thread = /** @at node */ new RemoteThread(() -> {
            try {
                task.run();
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        });
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws InterruptedException {
        RemoteLock lock = /** @at 1 */ new RemoteLock(true);
        Cell cell = /** @at 2 */ new Cell();
        System.out.println("placed: " + (DistributedRuntime.getLocation(lock) == 1 % DistributedRuntime.getMachineCnt()));

        RemoteThread[] adders = new RemoteThread[3];
        for (int i = 0; i < adders.length; i++) {
            adders[i] = start(i, () -> {
                for (int n = 0; n < 50; n++) {
                    lock.lock();
                    int seen = cell.value;
                    Thread.yield();
                    cell.value = seen + 1;
                    lock.unlock();
                }
            });
        }
        for (RemoteThread adder : adders) adder.join();
        System.out.println("sum: " + cell.value);

        lock.lock();
        System.out.println("holds: " + cell.reenter(lock));
        cell.release(lock);
        System.out.println("holds: " + lock.getHoldCount() + " " + lock.isHeldByCurrentThread());
        start(2, () -> {
            System.out.println("other: " + lock.tryLock() + " " + lock.tryLock(5, TimeUnit.MILLISECONDS) + " "
                    + lock.isLocked() + " " + lock.isHeldByCurrentThread());
            try {
                lock.unlock();
            } catch (IllegalMonitorStateException e) {
                System.out.println("not the owner");
            }
        }).join();

        RemoteThread impatient = start(2, lock::lockInterruptibly);
        while (lock.getQueueLength() == 0) Thread.yield();
        impatient.interrupt();
        impatient.join();

        RemoteThread patient = start(2, () -> {
            lock.lock();
            System.out.println("locked, and still interrupted: " + Thread.interrupted());
            lock.unlock();
        });
        while (lock.getQueueLength() == 0) Thread.yield();
        patient.interrupt();
        lock.unlock();
        patient.join();

        conditions(lock, cell);
        System.out.println("locked: " + lock.isLocked());
    }

    static void conditions(RemoteLock lock, Cell cell) throws InterruptedException {
        Condition turn = lock.newCondition();
        cell.value = 0;
        RemoteThread[] players = new RemoteThread[3];
        for (int i = players.length - 1; i >= 0; i--) {
            int me = i;
            players[i] = start(i, () -> {
                lock.lock();
                while (cell.value != me) turn.awaitUninterruptibly();
                System.out.println("turn " + cell.value++);
                turn.signalAll();
                lock.unlock();
            });
        }
        for (RemoteThread player : players) player.join();

        lock.lock();
        System.out.println("timed out: " + !turn.await(1, TimeUnit.MILLISECONDS) + " " + (turn.awaitNanos(1000) <= 0)
                + " " + !turn.awaitUntil(new Date(Long.MIN_VALUE)));
        RemoteThread sleeper = start(2, () -> {
            lock.lock();
            try {
                cell.value = -1;
                turn.signal();
                while (true) turn.await();
            } finally {
                System.out.println("holds it again: " + lock.isHeldByCurrentThread());
                lock.unlock();
            }
        });
        while (cell.value != -1) turn.await();
        lock.unlock();
        sleeper.interrupt();
        sleeper.join();
        try {
            turn.signal();
        } catch (IllegalMonitorStateException e) {
            System.out.println("signal needs the lock");
        }
    }
}
