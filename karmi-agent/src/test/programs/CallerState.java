import java.rmi.server.UnicastRemoteObject;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** What the JDK itself keeps for a thread that calls an object of its own JVM. */
final class CallerState {
    private static final ReentrantReadWriteLock LOCK = new ReentrantReadWriteLock();

    static void run() throws Exception {
        Report.value("a read lock at both ends", CallerState::readLock);
        if (Runtime.version().feature() >= 25 && !scopedValue().equals(List.of(true, false, true))) {
            System.out.println("a scoped value is shared with the remote method");
        }
    }

    private static Object call(Echo server) throws Exception {
        try {
            return ((Echo) UnicastRemoteObject.exportObject(server, 0)).echo(null);
        } finally {
            UnicastRemoteObject.unexportObject(server, true);
        }
    }

    /** The lock counts in a thread-local the holds of all readers but its first and its latest. */
    private static Object readLock() throws Exception {
        CompletableFuture.runAsync(LOCK.readLock()::lock, task -> new Thread(task).start()).join();
        LOCK.readLock().lock();
        call(value -> {
            LOCK.readLock().lock();
            CompletableFuture.runAsync(LOCK.readLock()::lock, task -> new Thread(task).start()).join();
            LOCK.readLock().unlock();
            return null;
        });
        int held = LOCK.getReadHoldCount();
        LOCK.readLock().unlock();
        return List.of(held, LOCK.getReadHoldCount(), LOCK.getReadLockCount());
    }

    /** By reflection, since the program is compiled by JDK 17 too. */
    private static Object scopedValue() throws Exception {
        Class<?> type = Class.forName("java.lang.ScopedValue");
        Object key = type.getMethod("newInstance").invoke(null);
        Callable<Object> isBound = () -> type.getMethod("isBound").invoke(key);
        CompletableFuture<Object> seen = new CompletableFuture<>();
        Runnable body = () -> {
            try {
                type.getMethod("get").invoke(key);
                seen.complete(List.of(isBound.call(), call(value -> ask(isBound)), isBound.call()));
            } catch (Exception e) {
                seen.completeExceptionally(e);
            }
        };
        Object carrier = type.getMethod("where", type, Object.class).invoke(null, key, "caller");
        carrier.getClass().getMethod("run", Runnable.class).invoke(carrier, body);
        return seen.get();
    }

    private static Object ask(Callable<Object> question) {
        try {
            return question.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
