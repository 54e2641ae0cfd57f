/**
 * The policy of adaptive placement. A {@code PlacementPlanner} takes each round's {@code WindowReport}s and gives
 * {@code MoveOrder}s. Nothing here does I/O, waits, reads a clock or uses another package, so that a simulation can
 * drive it. Times are in nanoseconds.
 */
@NullMarked
package jp.internal.placement.planner;

import org.jspecify.annotations.NullMarked;
