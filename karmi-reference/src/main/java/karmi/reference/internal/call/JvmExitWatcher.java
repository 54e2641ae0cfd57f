package karmi.reference.internal.call;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.transport.spi.MiddlewareThread;

/**
 * Keeps idle serving threads from keeping the JVM alive. They cannot be daemons, because the threads that a call starts
 * inherit that status. So when nothing else is left, each hands its logical thread to a daemon, and the JVM can exit.
 */
final class JvmExitWatcher extends MiddlewareThread {
    private static final long BUSY_MILLIS = 50;

    // Guarded by the class.
    private static boolean running;
    private static boolean lookAgain;

    private JvmExitWatcher() {
        super("karmi-exit-watch", true);
        setContextClassLoader(null);
    }

    /** Call this after starting a serving thread that is not a daemon. */
    static synchronized void ensureRunning() {
        lookAgain = true;
        if (!running) {
            new JvmExitWatcher().start();
            running = true;
        }
    }

    private static synchronized boolean goOn(boolean watching) {
        running = watching || lookAgain;
        lookAgain = false;
        return running;
    }

    @Override
    public void run() {
        boolean watching = true;
        while (goOn(watching)) {
            try {
                watching = look();
            } catch (InterruptedException | OutOfMemoryError ignored) {
                // Neither is a reason to let the JVM hang.
            }
        }
    }

    /** Waits for something to change, and returns whether there were serving threads that are not daemons. */
    private static boolean look() throws InterruptedException {
        List<ServingThread> servers = new ArrayList<>();
        Thread program = null;
        boolean busy = false;
        for (Thread thread : allThreads()) {
            if (thread.isDaemon()) {
                continue;
            }
            if (thread instanceof ServingThread server) {
                servers.add(server);
                busy |= server.isServing();
            } else if (program == null && !thread.getName().equals("DestroyJavaVM")) {
                program = thread;
            }
        }
        if (servers.isEmpty()) {
            return false;
        }
        if (program != null) {
            program.join();
            return true;
        }
        if (!busy) {
            for (ServingThread server : servers) {
                server.demote();
            }
        }
        Thread.sleep(BUSY_MILLIS);
        return true;
    }

    private static Thread[] allThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        for (int room = root.activeCount() + 16; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.copyOf(threads, count);
            }
        }
    }
}
