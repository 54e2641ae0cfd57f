// status: 42
import jp.lang.DistributedRuntime;

/** DistributedRuntime.exit ends the job from any node while other threads still run. */
public class RuntimeExit {
    static remote class Quitter extends Thread {
        @Override public void run() {
            System.out.print("no newline");
            DistributedRuntime.exit(42);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        /** @at 2 */ new Quitter().start();
        Thread.currentThread().join();
    }
}
