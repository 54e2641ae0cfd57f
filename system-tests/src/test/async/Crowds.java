import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Presses against one limit of asynchronous calls, which its argument names. The calls go to the last node. */
public class Crowds {
    private static final List<CompletableFuture<?>> FUTURES = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        if (!args[0].equals("bad")) {
            // The first call loads classes, which on a busy machine can take as long as the tests' stalls.
            Async.call(desk(), Desk::pid).join();
        }
        switch (args[0]) {
            case "sleepers" -> sleepers(Integer.parseInt(args[1]));
            case "waiters" -> waiters(Integer.parseInt(args[1]));
            case "monitor" -> monitor();
            case "backlog" -> backlog();
            case "flood" -> flood();
            case "threads" -> threads();
            case "callbacks" -> callbacks();
            default -> badSetting();
        }
    }

    private static Desk desk() {
        return /** @at DistributedRuntime.getMachineCnt() - 1 */ new Desk();
    }

    private static void sleepers(int count) {
        // These take every thread for longer than a stall.
        for (int i = 0; i < Integer.getInteger("jp.async.maxThreads", 0); i++) {
            FUTURES.add(Async.run(desk(), it -> it.sleep(900, null)));
        }
        for (int i = 0; i < count; i++) {
            FUTURES.add(Async.run(desk(), it -> it.sleep(5, null)));
        }
        Office.printTally(FUTURES);
        System.out.println("most at once: " + desk().mostInside());
    }

    private static void waiters(int count) throws InterruptedException {
        List<Desk> group = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            group.add(desk());
        }
        System.out.println(Office.endOf(Async.runAll(group, Desk::awaitOpening)));
        Desk desk = desk();
        desk.open();
        Office.await(() -> desk.runs() == desk.waiting());
        System.out.println(desk.runs() + " ran, and then: " + Office.endOf(Async.runAll(group, Desk::awaitOpening)));
    }

    private static void monitor() {
        Desk desk = desk();
        byte[] load = new byte[10_000];
        // Behind a long call, starts wait and are not refused.
        FUTURES.add(Async.run(desk, it -> it.compute(900)));
        for (int i = 0; i < 20; i++) {
            FUTURES.add(Async.run(desk, it -> it.take(load)));
        }
        Office.printTally(FUTURES);
        FUTURES.clear();
        synchronized (desk) {
            for (int i = 0; i < 1000; i++) {
                FUTURES.add(Async.run(desk, it -> it.take(load)));
            }
        }
        Office.printTally(FUTURES);
        System.out.println(desk.runs() + " ran");
    }

    private static void backlog() {
        Desk desk = desk();
        byte[] load = new byte[30_000];
        FUTURES.add(Async.run(desk, Desk::pollForOpening));
        for (int i = 0; i < 20; i++) {
            FUTURES.add(Async.run(desk, it -> it.take(load)));
        }
        Office.endOf(FUTURES.get(20));
        desk.open();
        Office.printTally(FUTURES);
        System.out.println(desk.runs() + " ran, and then: " + Office.endOf(Async.run(desk, it -> it.take(load))));
    }

    /** The senders' budgets together exceed the victim's heap. */
    private static void flood() {
        Desk victim = desk();
        List<Desk> senders = new ArrayList<>();
        for (int node = 0; node < DistributedRuntime.getMachineCnt() - 1; node++) {
            senders.add(/** @at node */ new Desk());
        }
        System.out.println(Office.endOf(Async.runAll(senders, it -> it.flood(victim, 120, 200_000))));
        System.out.println(victim.runs() + " ran");
    }

    private static void threads() throws InterruptedException {
        Desk desk = desk();
        byte[] flat = new byte[400_000];
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            Object load = i % 2 == 0 ? flat : List.of(flat);
            threads.add(new Thread(() -> Async.run(desk, it -> it.hold(load)).join()));
        }
        threads.forEach(Thread::start);
        Office.await(() -> threads.stream().noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE));
        desk.open();
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(desk.runs() + " ran");
    }

    /** Each callback waits for all the others. */
    private static void callbacks() {
        Desk desk = desk();
        CountDownLatch all = new CountDownLatch(6);
        for (int i = 0; i < 6; i++) {
            FUTURES.add(Async.run(desk, Desk::awaitOpening).thenRun(() -> {
                all.countDown();
                try {
                    all.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }));
        }
        desk.open();
        Office.printTally(FUTURES);
    }

    private static void badSetting() {
        System.setProperty("jp.async.maxThreads", "many");
        for (int i = 0; i < 2; i++) {
            try {
                Async.run(desk(), Desk::open);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
