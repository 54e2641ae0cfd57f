package karmi.transport.spi;

/** A thread that the middleware started, as opposed to one of the program. */
public abstract class MiddlewareThread extends Thread {
    protected MiddlewareThread(String name, boolean daemon) {
        // Whichever thread happened to start this one must not hand down its inheritable thread-locals.
        super(null, null, name, 0, false);
        setDaemon(daemon);
    }

    /** Whether it is running the program's code now. */
    public boolean isServing() {
        return false;
    }

    /** Waits until this thread has ended, and keeps an interrupt for later. */
    protected final void awaitEnd() {
        boolean interrupted = false;
        while (isAlive() && !equals(currentThread())) {
            try {
                join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            currentThread().interrupt();
        }
    }
}
