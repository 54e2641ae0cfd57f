package jp.internal.team;

import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RuntimeOperation;
import jp.internal.profile.OneWayMeter;
import jp.internal.team.step.Butterfly;
import jp.internal.team.step.Exchange;
import jp.internal.team.step.LinkFailure;
import jp.internal.team.step.LocalGate;
import jp.internal.team.step.WaitingParty;
import karmi.transport.spi.waiting.PollingPolicy;
import org.jspecify.annotations.Nullable;

/**
 * One node's part of a barrier whose parties have settled. The node expects a fixed number of them in each round. When they have
 * come, it has committed to that round, and the last of them takes it through the butterfly. See {@link BarrierSettlement}.
 */
public final class SettledBarrier {
    private static final long UNDECIDED = -1;

    private static final ThreadLocal<PollingPolicy> POLLING = ThreadLocal.withInitial(PollingPolicy::new);

    private static final NodeLocal<Map<Long, SettledBarrier>> BARRIERS = new NodeLocal<>() {
        @Override
        protected Map<Long, SettledBarrier> create(Job job) {
            Map<Long, SettledBarrier> barriers = new ConcurrentHashMap<>();
            job.deadNodes().observe(node -> barriers.values().forEach(barrier -> barrier.died(node)));
            return barriers;
        }
    };

    /** The settlement's number and home, the node of each party, and the nodes where their threads may have begun. */
    static final RuntimeOperation BEGIN = RuntimeOperation.ofStatic(SettledBarrier.class, "begin", args -> {
        long number = (Long) args.get(0);
        if (IntStream.of((int[]) args.get(2))
                .noneMatch(node -> node == args.job().node())) {
            return null;
        }
        SettledBarrier barrier = new SettledBarrier(
                args.job(), number, (Integer) args.get(1), (int[]) args.get(2), BitSet.valueOf((long[]) args.get(3)));
        BARRIERS.get(args.job()).putIfAbsent(number, barrier);
        args.job().deadNodes().all().keySet().stream()
                .filter(node -> node == barrier.home)
                .forEach(barrier::died);
        return null;
    });

    /** Admits no more parties, and gives the last round that the node has committed to. */
    static final RuntimeOperation FREEZE = RuntimeOperation.ofStatic(SettledBarrier.class, "freeze", args -> {
        SettledBarrier barrier = find(args.job(), (Long) args.get(0));
        return barrier == null ? 0L : barrier.freeze();
    });

    /** Gives the last round that counts. */
    static final RuntimeOperation END = RuntimeOperation.ofStatic(SettledBarrier.class, "end", args -> {
        SettledBarrier barrier = find(args.job(), (Long) args.get(0));
        if (barrier != null) {
            barrier.end((Long) args.get(1));
        }
        return null;
    });

    /** Ends a party's wait, because the settlement has ended or the party has left. */
    private static final class WaitEnded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Job job;
    private final long number;
    private final int home;
    private final BitSet origins;
    private final int quota;
    private final LocalGate gate;
    private final Butterfly butterfly;
    private volatile long lastRound = UNDECIDED;

    // Guarded by this.
    private int waiting;
    private long committed;
    private boolean frozen;

    private SettledBarrier(Job job, long number, int home, int[] placement, BitSet origins) {
        this.job = job;
        this.number = number;
        this.home = home;
        this.origins = origins;
        int here = 0;
        for (int node : placement) {
            here += node == job.node() ? 1 : 0;
        }
        quota = here;
        gate = new LocalGate(quota);
        butterfly = new Butterfly(job, Long.toHexString(number), placement);
    }

    /** Null if that settlement has ended, or has no party on this node. */
    public static @Nullable SettledBarrier find(Job job, long number) {
        return BARRIERS.get(job).get(number);
    }

    /**
     * Waits for the other parties.
     *
     * @return false if this thread has not been counted, and must go to the barrier's own node
     */
    public boolean sync() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (job.keepsGoing() && !origins.get(job.endpoint().cluster().originOfThread())) {
            return false;
        }
        long round;
        boolean last;
        synchronized (this) {
            if (frozen || committed > gate.openings()) {
                return false;
            }
            round = committed + 1;
            last = ++waiting == quota;
            if (last) {
                waiting = 0;
                committed = round;
            }
        }
        return new Party(round).await(last);
    }

    private final class Party implements WaitingParty {
        private final long round;
        private final @Nullable OneWayMeter meter = Job.PROFILED ? OneWayMeter.begin(job, "Barrier", "sync") : null;
        private boolean interrupted;
        private boolean left;

        Party(long round) {
            this.round = round;
        }

        boolean await(boolean last) throws InterruptedException {
            boolean passed = true;
            try {
                if (!last || !exchange()) {
                    gate.await(round - 1, this);
                }
            } catch (WaitEnded e) {
                passed = !left && round <= lastRound;
            } finally {
                if (meter != null) {
                    meter.end();
                }
            }
            if (interrupted && !passed) {
                throw new InterruptedException();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            return passed;
        }

        /** Returns false if it has failed, and the home will decide about this round. */
        private boolean exchange() {
            try {
                butterfly.run(new Exchange(TeamCall.BARRIER.code(0), null, null, 0), this);
                gate.open();
                return true;
            } catch (WaitEnded e) {
                throw e;
            } catch (RuntimeException | Error e) {
                askForEnd();
                if (e instanceof LinkFailure) {
                    return false;
                }
                throw e;
            }
        }

        @Override
        public PollingPolicy polling() {
            return POLLING.get();
        }

        @Override
        public long beforeSleep() {
            if (lastRound != UNDECIDED) {
                throw new WaitEnded();
            }
            if (Thread.interrupted()) {
                interrupted = true;
                left = leave(round);
                if (left) {
                    throw new WaitEnded();
                }
                // Other nodes may have counted this party already.
                askForEnd();
            }
            return 0;
        }

        @Override
        public void sent(int bytes) {
            if (meter != null) {
                meter.sent(bytes);
            }
        }
    }

    private synchronized boolean leave(long round) {
        if (committed >= round) {
            return false;
        }
        waiting--;
        return true;
    }

    private void askForEnd() {
        if (lastRound == UNDECIDED) {
            Notices.deliver(job, BarrierSettlement.END, home, number);
        }
    }

    private synchronized long freeze() {
        frozen = true;
        return committed;
    }

    /** Only the barrier's own node knows whether a death breaks it. */
    private void died(int node) {
        freeze();
        if (node == home) {
            end(0);
        }
    }

    private void end(long round) {
        lastRound = round;
        BARRIERS.get(job).remove(number);
        gate.wake();
        butterfly.close();
    }
}
