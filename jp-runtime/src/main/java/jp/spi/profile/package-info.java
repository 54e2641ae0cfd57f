/**
 * One node's counters for {@code --profile}, as they travel to the launcher. These are plain values that use nothing
 * else.
 */
@NullMarked
package jp.spi.profile;

import org.jspecify.annotations.NullMarked;
