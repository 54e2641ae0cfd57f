package jp.internal.placement.planner;

import static jp.internal.placement.planner.NetworkCosts.SECOND;

/** Says when an object may move, from how its moves went. Each move in quick succession makes the next wait longer. */
final class MoveBackoff {
    private static final long FIRST_REST = SECOND / 5;

    /** A window sees little of a program's cycle. A move that turns out wrong within this time may be undone at once. */
    private static final long TRIAL = SECOND;

    private static final long REST_AFTER_UNDOING = 4 * SECOND;
    private static final long LONGEST_REST = 600 * SECOND;

    private static final long FIRST_WAIT_IF_BUSY = SECOND / 10;
    private static final long LONGEST_WAIT_IF_BUSY = 30 * SECOND;

    /** Fields change, so an unfit object gets a few more tries. */
    private static final int TRIES_IF_UNFIT = 3;

    private static final long FIRST_WAIT_IF_UNFIT = 5 * SECOND;

    private static final int NOWHERE = -1;

    private long movedAt;
    private long rest;
    private int undoableTo = NOWHERE;
    private long refusedUntil;
    private long waitIfBusy = FIRST_WAIT_IF_BUSY;
    private int timesUnfit;

    boolean mayMove(long now, int to) {
        return mayBeTried(now) && (now >= movedAt + rest || undoes(now, to));
    }

    boolean mayBeTried(long now) {
        return now >= refusedUntil;
    }

    private boolean undoes(long now, int to) {
        return to == undoableTo && now - movedAt < TRIAL;
    }

    /** @param sentBack whether it left because of its work */
    void moved(long now, int from, int to, boolean sentBack) {
        boolean mistake = sentBack || undoes(now, to);
        if (mistake) {
            rest = Math.max(REST_AFTER_UNDOING, 4 * rest);
        } else {
            rest = now - movedAt < TRIAL + 2 * rest ? Math.max(FIRST_REST, 2 * rest) : FIRST_REST;
        }
        rest = Math.min(rest, LONGEST_REST);
        undoableTo = mistake ? NOWHERE : from;
        movedAt = now;
        waitIfBusy = FIRST_WAIT_IF_BUSY;
    }

    /** The program knows better, for a while. */
    void movedByProgram(long now) {
        moved(now, NOWHERE, NOWHERE, true);
    }

    void wasBusy(long now) {
        refusedUntil = now + waitIfBusy;
        waitIfBusy = Math.min(2 * waitIfBusy, LONGEST_WAIT_IF_BUSY);
    }

    void wasUnfit(long now) {
        timesUnfit++;
        refusedUntil = timesUnfit >= TRIES_IF_UNFIT ? Long.MAX_VALUE : now + FIRST_WAIT_IF_UNFIT * timesUnfit;
    }

    boolean isBlank() {
        return rest == 0 && refusedUntil == 0;
    }
}
