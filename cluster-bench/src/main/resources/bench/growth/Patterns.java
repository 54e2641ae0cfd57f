import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import jp.lang.DistributedRuntime;
import jp.lang.RemoteThread;
import jp.lang.Traffic;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;

/** The job that bench.growth looks at. After each stage it prints a line, and stands still until it gets a byte. */
public class Patterns {
    static final int NODES = DistributedRuntime.getMachineCnt();
    static final int STEPS = 5;

    /** After so many, the barrier's parties no longer call its node. */
    static final int SETTLING_ROUNDS = 20;

    /** The one thread of a node. In a step it sends 1 KiB to each of its partners, and then meets all others. */
    static remote class Member extends RemoteThread {
        private final Barrier step;
        private final Semaphore begun = new Semaphore(0);
        private final Semaphore ended = new Semaphore(0);
        private volatile List<Member> partners = List.of();
        private volatile long[][] trips = {};

        Member(Barrier step) {
            this.step = step;
        }

        /** Starts a stage. Between stages it waits on its own node, so that the waiting costs node 0 nothing. */
        void meet(List<Member> others) {
            partners = others;
            begun.release();
        }

        void take(double[] halo) {}

        long[][] trips() throws InterruptedException {
            ended.acquire();
            return trips;
        }

        long liveHeap() {
            System.gc();
            return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        }

        @Override
        public void run() {
            try {
                for (int i = 0; i < SETTLING_ROUNDS; i++) step.sync();
                while (true) {
                    begun.acquire();
                    // The first step connects.
                    step(new long[2][NODES]);
                    long[][] counted = new long[2][NODES];
                    for (int i = 0; i < STEPS; i++) step(counted);
                    trips = counted;
                    ended.release();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        /** Adds up the calls to each node, and apart from them the barrier's messages, which have no replies. */
        private void step(long[][] counted) throws InterruptedException {
            Traffic before = Traffic.of(DistributedRuntime.getMachineID());
            for (Member partner : partners) partner.take(new double[128]);
            Traffic between = Traffic.of(DistributedRuntime.getMachineID());
            step.sync();
            Traffic after = Traffic.of(DistributedRuntime.getMachineID());
            for (int node = 0; node < NODES; node++) {
                counted[0][node] += between.roundTripsTo(node) - before.roundTripsTo(node);
                counted[1][node] += after.roundTripsTo(node) - between.roundTripsTo(node);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args[0].equals("empty")) {
            // The last moment at which the job's sockets, and so their counters, are still there.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> pause("")));
            return;
        }
        pause("");
        DistributedRuntime.setTarget(0);
        Barrier step = BarrierFactory.createBarrier(NODES);
        List<Member> all = new ArrayList<>();
        for (int node = 0; node < NODES; node++) {
            Member member = /** @at node */ new Member(step);
            member.setDaemon(true);
            member.start();
            all.add(member);
        }
        exchange(all, 1, NODES - 1);
        if (args[0].equals("stages")) exchange(all, IntStream.range(1, NODES).toArray());
    }

    /** Prints, for each node, the messages that it sends in a step, and its live heap. */
    static void exchange(List<Member> all, int... distances) throws InterruptedException {
        for (int node = 0; node < NODES; node++) {
            List<Member> partners = new ArrayList<>();
            for (int distance : distances) partners.add(all.get((node + distance) % NODES));
            all.get(node).meet(partners);
        }
        double[] messages = new double[NODES];
        for (int from = 0; from < NODES; from++) {
            long[][] trips = all.get(from).trips();
            for (int to = 0; to < NODES; to++) {
                messages[from] += trips[0][to] + trips[1][to];
                messages[to] += trips[0][to];
            }
        }
        List<String> figures = new ArrayList<>();
        for (int node = 0; node < NODES; node++) {
            figures.add(messages[node] / STEPS + "," + all.get(node).liveHeap());
        }
        pause(String.join(" ", figures));
    }

    static void pause(String line) {
        System.out.println(line);
        try {
            System.in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
