/**
 * {@code --progress}. A {@link jp.launcher.internal.progress.ProgressDisplay} shows whatever line it is given, and
 * {@link jp.launcher.internal.progress.TaskProgress} makes that line from the counts of the nodes.
 *
 * <p>It may use {@code jp.launcher.internal} and {@code jp-runtime}.
 */
@NullMarked
package jp.launcher.internal.progress;

import org.jspecify.annotations.NullMarked;
