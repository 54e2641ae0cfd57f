// oracle: java
// status: 3
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** After an exit on one node, every node serves calls until the slowest hook is done, whatever threads that starts. */
public class SlowHooks {
    static remote class Part {
        int saved;

        int save() { return ++saved; }
        void quit() { System.out.print("quitting, "); System.exit(3); }

        void saveAtExit(Part a, Part b) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                Executors.newFixedThreadPool(1).execute(() -> {});
                LockSupport.parkNanos(400_000_000);
                System.out.print("saved " + a.save() + b.save() + new Part().save());
            }));
        }
    }

    public static void main(String[] args) {
        Part first = /** @at 0 */ new Part();
        Part second = /** @at 1 */ new Part();
        /** @at 2 */ new Part().saveAtExit(first, second);
        try {
            second.quit();
        } finally {
            System.out.println("exit returned");
        }
    }
}
