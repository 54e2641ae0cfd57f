package jp.internal.async;

import java.util.HashMap;
import java.util.Map;
import jp.internal.objects.Identities;
import jp.internal.objects.Placement;
import org.jspecify.annotations.Nullable;

/** The waiting calls of one caller to one object. It exists while there are any, and has a thread only while it runs. */
final class Lane implements Runnable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final Crew OF_DAEMONS = new Crew("jp-async-daemon", true, CORES);
    private static final Crew OF_OTHERS = new Crew("jp-async", false, CORES);

    /** Guards itself, and the lanes' queues. */
    private static final Map<Pair, Lane> LANES = new HashMap<>();

    /** An odd constant with well-mixed bits. */
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final Pair pair;
    private final Crew crew;

    /** The same for this pair whenever and wherever it has a lane. */
    private final long nameAsCaller;

    private @Nullable Request first;
    private @Nullable Request last;

    private Lane(Pair pair, Request.Kind kind) {
        this.pair = pair;
        this.crew = kind.daemon() ? OF_DAEMONS : OF_OTHERS;
        this.nameAsCaller = (kind.caller() + Identities.hashOf(kind.target())) * MIX + 1;
    }

    /** Adds a chain of one pair's requests. */
    static void add(Request first, Request last) {
        Pair pair = new Pair(first.kind);
        Lane fresh = null;
        synchronized (LANES) {
            Lane lane = LANES.get(pair);
            if (lane == null) {
                lane = new Lane(pair, first.kind);
                LANES.put(pair, lane);
                fresh = lane;
            }
            if (lane.last == null) {
                lane.first = first;
            } else {
                lane.last.next = first;
            }
            lane.last = last;
        }
        if (fresh != null) {
            fresh.crew.submit(fresh);
        }
    }

    /** Gives all that is waiting, or ends the lane. */
    private @Nullable Request takeAll() {
        synchronized (LANES) {
            Request chain = first;
            first = null;
            last = null;
            if (chain == null) {
                LANES.remove(pair);
            }
            return chain;
        }
    }

    @Override
    public void run() {
        Caller.current().name = nameAsCaller;
        Request request = takeAll();
        while (request != null) {
            runOne(request);
            Request next = request.next;
            request.next = null;
            if (next == null && crew.hasWaitingTasks()) {
                crew.submit(this);
                return;
            }
            request = next != null ? next : takeAll();
        }
    }

    private void runOne(Request request) {
        Pile pile = request.pending != null ? Pile.UNPUBLISHED : Pile.UNSENT;
        if (pile.isFull()) {
            crew.holdBack(pile::awaitRoom);
        }
        Outcome outcome = Replay.run(request);
        // Like a thread of its own, a call leaves nothing to the next.
        Thread.interrupted();
        Placement.setTarget(-1);
        if (request.pending != null) {
            request.pending.end(outcome);
        } else {
            outcome.number = request.number;
            pile.add(outcome);
            Courier.to(request.origin).add(outcome);
        }
    }
}
