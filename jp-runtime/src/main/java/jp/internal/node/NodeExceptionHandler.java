package jp.internal.node;

import jp.internal.cluster.JobThread;
import jp.spi.coordinator.NodeDeath;
import karmi.transport.spi.MiddlewareThread;

/**
 * Prints an uncaught exception as Java does, but ends the node when a full heap kills a thread of the machinery, for whom
 * others would wait for ever.
 */
final class NodeExceptionHandler implements Thread.UncaughtExceptionHandler {
    // With the heap full nothing can be allocated and no class looked up, so all of that is done beforehand.
    private final Runtime runtime = Runtime.getRuntime();
    private final Class<?> outOfMemory = OutOfMemoryError.class;

    NodeExceptionHandler() {
        boolean unused = isMachinery(Thread.currentThread());
    }

    private static boolean isMachinery(Thread thread) {
        return thread instanceof JobThread || thread instanceof MiddlewareThread;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        try {
            if (outOfMemory.isInstance(thrown) && isMachinery(thread)) {
                halt(thrown);
            }
            print(thread, thrown);
        } catch (OutOfMemoryError e) {
            // What ended the thread was probably a class that could not be loaded, for the same reason.
            if (isMachinery(thread)) {
                haltForLackOfMemory();
            }
            throw e;
        }
    }

    private static void print(Thread thread, Throwable thrown) {
        // Until JDK 19, Thread.stop ends a thread silently.
        if (thrown.getClass().getName().equals("java.lang.ThreadDeath")
                && Runtime.version().feature() < 20) {
            return;
        }
        System.err.print("Exception in thread \"".concat(thread.getName()).concat("\" "));
        thrown.printStackTrace(System.err);
    }

    /** Ends the node for an error that its machinery cannot survive. Only a full heap is reported as one. */
    void halt(Throwable thrown) {
        try {
            if (outOfMemory.isInstance(thrown)
                    && !String.valueOf(thrown.getMessage()).contains("native thread")) {
                haltForLackOfMemory();
            }
            thrown.printStackTrace();
        } catch (OutOfMemoryError e) {
            haltForLackOfMemory();
        } finally {
            runtime.halt(1);
        }
    }

    /** Allocates nothing. The launcher has the words. */
    private void haltForLackOfMemory() {
        runtime.halt(NodeDeath.STATUS_WITH_FULL_HEAP);
    }
}
