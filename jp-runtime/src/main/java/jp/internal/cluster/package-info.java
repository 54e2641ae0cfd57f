/**
 * One node's view of its job: its number, its peers and which of them have died. {@link jp.internal.cluster.Job} is the
 * object that the layers above are given, and their state hangs off it. This is the lowest layer, and knows nothing of
 * remote objects.
 *
 * <p>It may use {@code modules}, {@code jp.spi}, {@code jp.spi.control}, {@code karmi-reference} and
 * {@code karmi-transport}.
 * Every package of this module may use this one.
 */
@NullMarked
package jp.internal.cluster;

import org.jspecify.annotations.NullMarked;
