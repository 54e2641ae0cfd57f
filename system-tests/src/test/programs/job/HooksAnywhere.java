// oracle: java
// status: 7
/** An exit under a remote monitor keeps that monitor, and shutdown is under way on every node while any hook runs. */
public class HooksAnywhere {
    static remote class Part {
        volatile boolean othersDone;
        volatile boolean entered;

        void quit() { System.exit(7); }

        void dropAHook() {
            Thread hook = new Thread(() -> System.out.println("a removed hook ran"));
            Runtime.getRuntime().addShutdownHook(hook);
            System.out.println("removed " + Runtime.getRuntime().removeShutdownHook(hook));
        }

        void failAtExit(Part witness) {
            Thread hook = new Thread(() -> { throw new IllegalStateException("from a hook"); });
            hook.setUncaughtExceptionHandler((thread, e) -> {
                System.out.println("handled " + e.getMessage());
                witness.othersDone = true;
            });
            Runtime.getRuntime().addShutdownHook(hook);
        }

        void lookAtExit(Part locked) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                while (!othersDone) Thread.onSpinWait();
                new Thread(() -> locked.enter()).start();
                new Thread(() -> locked.exitAgain()).start();
                try {
                    Thread.sleep(100);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                System.out.println("entered " + locked.entered);
            }));
        }

        synchronized void enter() { entered = true; }
        void exitAgain() { System.exit(0); }
    }

    public static void main(String[] args) {
        Part first = /** @at 0 */ new Part();
        Part second = /** @at 1 */ new Part();
        Part third = /** @at 2 */ new Part();
        second.dropAHook();
        second.failAtExit(third);
        third.lookAtExit(second);
        synchronized (second) {
            first.quit();
        }
    }
}
