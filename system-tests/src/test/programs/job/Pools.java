// oracle: java
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The JDK's own non-daemon threads keep the job alive on any node, and so does one that a daemon's call starts. */
public class Pools {
    static remote class Host {
        void schedule(Host next, Host last) {
            ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
            pool.schedule(() -> {
                System.out.println("pool");
                next.time(last);
            }, 100, TimeUnit.MILLISECONDS);
            pool.shutdown();
        }

        void time(Host last) {
            Timer timer = new Timer();
            timer.schedule(new TimerTask() {
                @Override public void run() {
                    System.out.println("timer");
                    Thread daemon = new Thread(last::linger);
                    daemon.setDaemon(true);
                    daemon.start();
                    pause(daemon, 0);
                    timer.cancel();
                }
            }, 100);
        }

        void linger() {
            Thread thread = new Thread(() -> {
                pause(Thread.currentThread(), 100);
                System.out.println("last");
            });
            System.out.println("inherited " + thread.isDaemon());
            thread.setDaemon(false);
            thread.start();
        }
    }

    static void pause(Thread thread, long millis) {
        try {
            thread.join(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        Host first = /** @at 0 */ new Host();
        Host second = /** @at 1 */ new Host();
        Host third = /** @at 2 */ new Host();
        third.schedule(first, second);
    }
}
