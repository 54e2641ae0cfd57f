package jp.internal.team;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.RemoteObjectTable;
import jp.internal.objects.RuntimeOperation;
import jp.internal.tree.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * The time during which a barrier's parties meet as {@link SettledBarrier}s, as the barrier's own node sees it.
 *
 * <p>Whatever does not fit ends it: a party too many on some node, an interrupt that comes too late to just leave, a death. It then
 * freezes every node, and learns the last round to which all have committed. No node can have finished a later one. The parties of
 * that round pass, and those of the next go to the barrier's own node, or leave if they were interrupted.
 */
public final class BarrierSettlement {
    /** Each holds links on its nodes, and a program never closes a barrier. So a new one ends the oldest beyond this number. */
    private static final int MOST = 8;

    /** Oldest first. Guarded by itself. */
    private static final NodeLocal<Deque<BarrierSettlement>> OPEN = new NodeLocal<>() {
        @Override
        protected Deque<BarrierSettlement> create(Job job) {
            Deque<BarrierSettlement> open = new ArrayDeque<>();
            job.deadNodes().observe(node -> snapshot(open).forEach(BarrierSettlement::end));
            return open;
        }
    };

    static final RuntimeOperation END = RuntimeOperation.ofStatic(BarrierSettlement.class, "end", args -> {
        for (BarrierSettlement settlement : snapshot(OPEN.get(args.job()))) {
            if (settlement.number == (Long) args.get(0)) {
                settlement.end();
            }
        }
        return null;
    });

    private final Job job;
    private final long number;
    private final BitSet nodes = new BitSet();

    private BarrierSettlement(Job job) {
        this.job = job;
        number = RemoteObjectTable.of(job).newId();
    }

    private static List<BarrierSettlement> snapshot(Deque<BarrierSettlement> open) {
        synchronized (open) {
            return List.copyOf(open);
        }
    }

    /**
     * Prepares the nodes. No party may be waiting.
     *
     * @param parties how many there are on each node
     * @param origins where their threads may have begun, if the job outlives nodes
     * @return null if some node could not be prepared
     */
    public static @Nullable BarrierSettlement begin(Job job, int[] parties, BitSet origins) {
        int[] placement = IntStream.range(0, parties.length)
                .flatMap(node -> IntStream.range(0, parties[node]).map(party -> node))
                .toArray();
        Deque<BarrierSettlement> open = OPEN.get(job);
        BarrierSettlement settlement = new BarrierSettlement(job);
        IntStream.of(placement).forEach(settlement.nodes::set);
        // The barrier works without a settlement.
        boolean whole = Broadcast.gatherFrom(
                        settlement.nodes,
                        job,
                        SettledBarrier.BEGIN,
                        settlement.number,
                        job.node(),
                        placement,
                        origins.toLongArray())
                .stream()
                .allMatch(answer -> answer.failure() == null);
        BarrierSettlement oldest;
        synchronized (open) {
            open.add(settlement);
            oldest = open.size() > MOST ? open.peek() : null;
        }
        if (oldest != null) {
            oldest.end();
        }
        if (!whole || settlement.nodes.stream().anyMatch(job::isDead)) {
            settlement.end();
            return null;
        }
        return settlement;
    }

    /** Names it to {@link SettledBarrier#find}. */
    public long number() {
        return number;
    }

    /** Does not wait, and does nothing a second time. */
    public void end() {
        Deque<BarrierSettlement> open = OPEN.get(job);
        synchronized (open) {
            if (!open.remove(this)) {
                return;
            }
        }
        Notices.inBackground("jp-barrier-news", () -> {
            List<@Nullable Object> committed = Notices.deliverAll(job, SettledBarrier.FREEZE, nodes, number);
            long lastRound = committed.size() < nodes.cardinality() ? 0 : Long.MAX_VALUE;
            for (Object round : committed) {
                lastRound = Math.min(lastRound, round == null ? 0 : (Long) round);
            }
            Notices.deliverAll(job, SettledBarrier.END, nodes, number, lastRound);
        });
    }
}
