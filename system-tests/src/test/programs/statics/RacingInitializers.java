// oracle: java
/** Threads on all nodes race to use a class first. Each waits for its one initializer, which itself crosses nodes. */
public class RacingInitializers {
    static remote class Helper {
        int peek() { return Slow.partial + (Slow.VALUE == null ? 0 : 1000); }
    }

    static remote class Slow {
        static int partial = 1;
        static final Integer VALUE;

        static {
            System.out.println("initializing");
            int seen = /** @at 1 */ new Helper().peek() + /** @at 2 */ new Helper().peek();
            java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
            partial = 2;
            VALUE = 40 + seen;
        }
    }

    static remote class Racer extends Thread {
        int seen;
        @Override public void run() { seen = Slow.VALUE + Slow.partial; }
    }

    public static void main(String[] args) throws InterruptedException {
        Racer[] racers = new Racer[6];
        for (int i = 0; i < racers.length; i++) racers[i] = /** @at i */ new Racer();
        for (Racer racer : racers) racer.start();
        for (Racer racer : racers) {
            racer.join();
            System.out.println(racer.seen);
        }
        System.out.println(/** @at 1 */ new Helper().peek());
    }
}
