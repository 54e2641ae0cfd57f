import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;

/** No party passes a barrier early or laps another, and a RemoteThread runs where its object is. */
public class Barriers {
    static final int PARTIES = 5;
    static final int ROUNDS = 60;

    static remote class Party extends RemoteThread {
        private final Barrier barrier;
        Party neighbour;
        volatile int round;
        int faults;
        int ranOn = -1;

        Party(Barrier barrier) { this.barrier = barrier; }

        @Override public void run() {
            ranOn = DistributedRuntime.getMachineID();
            try {
                for (int i = 1; i <= ROUNDS; i++) {
                    round = i;
                    barrier.sync();
                    if (neighbour.round != i) faults++;
                    barrier.sync();
                }
            } catch (InterruptedException e) {
                faults = -1;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Barrier barrier = BarrierFactory.createBarrier(PARTIES + 1);
        Party[] parties = new Party[PARTIES];
        for (int i = 0; i < PARTIES; i++) parties[i] = /** @at i */ new Party(barrier);
        for (int i = 0; i < PARTIES; i++) parties[i].neighbour = parties[(i + 1) % PARTIES];
        for (RemoteThread party : parties) party.start();
        for (int i = 0; i < 2 * ROUNDS; i++) barrier.sync();
        for (int i = 0; i < PARTIES; i++) {
            parties[i].join();
            System.out.println(parties[i].faults + " " + (parties[i].ranOn == i % DistributedRuntime.getMachineCnt()));
        }

        BarrierFactory.createBarrier(1).sync();
        Party lonely = /** @at 1 */ new Party(BarrierFactory.createBarrier(2));
        lonely.start();
        while (lonely.round == 0) Thread.yield();
        lonely.interrupt();
        lonely.join();
        System.out.println(lonely.faults);
        try {
            BarrierFactory.createBarrier(0);
        } catch (IllegalArgumentException e) {
            System.out.println("no parties");
        }
        RemoteThread plain = /** @at 2 */ new RemoteThread(
                () -> System.out.println(DistributedRuntime.getMachineID() == 2 % DistributedRuntime.getMachineCnt()));
        plain.start();
        plain.join();
    }
}
