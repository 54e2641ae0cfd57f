import java.util.*;
import jp.internal.cluster.Job;
import jp.lang.*;
import jp.sync.*;

/** A barrier whose parties have settled calls no node, and still takes interrupts, new parties and parties that move. */
public class SettledBarriers {
    static final int SETTLING = 20;

    static void sync(Barrier barrier, int times) {
        try {
            for (int i = 0; i < times; i++) barrier.sync();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static long roundTrips() {
        Job job = Job.current();
        return job.nodeCount() == 1 ? 0 : job.endpoint().control().requestsSent();
    }

    static RemoteThread start(int node, Runnable code) {
        RemoteThread thread = /** @at node */ new RemoteThread(code);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws InterruptedException {
        Barrier calm = BarrierFactory.createBarrier(3);
        RemoteThread counting = start(1, () -> {
            sync(calm, SETTLING);
            long before = roundTrips();
            sync(calm, 100);
            System.out.println("round trips: " + (roundTrips() - before));
        });
        RemoteThread third = start(2, () -> sync(calm, SETTLING + 100));
        sync(calm, SETTLING + 100);
        counting.join();
        third.join();
        // Both now come from other nodes.
        List<RemoteThread> moved = List.of(start(0, () -> sync(calm, 50)), start(1, () -> sync(calm, 50)));
        start(1, () -> sync(calm, 50)).join();
        for (RemoteThread thread : moved) thread.join();
        System.out.println("moved");

        // No interrupt may make a round count a party twice or not at all, wherever in the round it falls.
        for (int victimNode = 0; victimNode < 3; victimNode++) {
            Barrier barrier = BarrierFactory.createBarrier(3);
            RemoteCounter passed = new RemoteCounter();
            RemoteCounter faults = new RemoteCounter();
            RemoteCounter interrupts = new RemoteCounter();
            int rounds = 150;
            List<RemoteThread> parties = new ArrayList<>();
            for (int node : new int[] {victimNode, 1, 2}) {
                boolean isVictim = parties.isEmpty();
                parties.add(start(node, () -> {
                    for (int round = 0; round < rounds; ) {
                        try {
                            // The others wait for this, so the victim is asleep in a settled round when the first comes.
                            while (!isVictim && round == SETTLING && interrupts.get() == 0) Thread.onSpinWait();
                            barrier.sync();
                            long total = passed.getAndIncrement();
                            if (total < 3 * round || total >= 3 * (round + 1)) faults.incrementAndGet();
                            round++;
                        } catch (InterruptedException e) {
                            interrupts.incrementAndGet();
                        }
                    }
                }));
            }
            while (passed.get() < 3 * SETTLING) Thread.sleep(1);
            while (parties.get(0).isAlive()) {
                Thread.sleep(5);
                parties.get(0).interrupt();
            }
            for (RemoteThread party : parties) party.join();
            System.out.println(passed.get() + " passed, " + faults.get() + " out of turn");
        }

        // More barriers than can be settled at once.
        List<Barrier> many = new ArrayList<>();
        for (int i = 0; i < 10; i++) many.add(BarrierFactory.createBarrier(2));
        Runnable visitAll = () -> {
            for (int i = 0; i < 2 * SETTLING; i++) many.forEach(barrier -> sync(barrier, 1));
        };
        RemoteThread visitor = start(1, visitAll);
        visitAll.run();
        visitor.join();
        System.out.println("all visited");
    }
}
