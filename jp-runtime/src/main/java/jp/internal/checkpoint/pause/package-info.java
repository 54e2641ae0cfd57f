/**
 * Brings the program's threads to a halt for a save, and lets them go again. It looks at their stacks, so a job pays nothing for it
 * between saves.
 *
 * <p>It uses {@code cluster}, {@code objects} and {@code tree}, and asks {@code async} what is under way.
 */
@NullMarked
package jp.internal.checkpoint.pause;

import org.jspecify.annotations.NullMarked;
