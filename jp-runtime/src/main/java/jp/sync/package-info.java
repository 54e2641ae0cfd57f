/**
 * Synchronizers that threads on any node can share. They are remote objects, and never move. Their methods mean what
 * those of {@code java.util.concurrent} do, and a time-out runs on the object's node.
 *
 * <p>It may use {@code jp.lang}, this module's internal packages and {@code karmi-reference}.
 */
@NullMarked
package jp.sync;

import org.jspecify.annotations.NullMarked;
