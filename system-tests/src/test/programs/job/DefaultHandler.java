// oracle: java
import java.util.*;

/** The default handler of uncaught exceptions gets those of all nodes, and stays where it was set. */
public class DefaultHandler {
    static remote class Worker extends Thread {
        Worker(String name) { super(name); }

        @Override
        public void run() { throw new IllegalStateException("no work"); }

        void announce() {
            UncaughtExceptionHandler earlier = getDefaultUncaughtExceptionHandler();
            setDefaultUncaughtExceptionHandler((thread, thrown) -> {
                System.out.println("announcing " + thread.getName());
                earlier.uncaughtException(thread, thrown);
            });
        }
    }

    static void finish(Worker worker) throws InterruptedException {
        worker.start();
        worker.join();
    }

    public static void main(String[] args) throws InterruptedException {
        List<String> failures = new Vector<>();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> failures.add(thread.getName() + ": " + thrown.getMessage()));
        Worker first = /** @at 1 */ new Worker("first");
        finish(first);
        first.announce();
        finish(/** @at 2 */ new Worker("second"));
        finish(/** @at 0 */ new Worker("third"));
        System.out.println(failures);
    }
}
