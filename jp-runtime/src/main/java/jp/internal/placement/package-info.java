/**
 * The policy of adaptive placement. A {@code PlacementPlanner} takes each round's {@code WindowReport}s and gives {@code MoveOrder}s. Nothing
 * here does I/O, waits or reads a clock, so that a simulation can drive it. Times are in nanoseconds.
 */
@NullMarked
package jp.internal.placement;

import org.jspecify.annotations.NullMarked;
