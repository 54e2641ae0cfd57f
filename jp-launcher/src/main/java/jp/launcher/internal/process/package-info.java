/**
 * Builds a node's command line, and runs and watches its JVM as a child process. It knows nothing of other nodes.
 *
 * <p>It may use {@code jp.launcher.internal}, {@code allocation}, {@code hosts}, {@code program}, {@code jp-runtime}
 * and {@code karmi-transport}.
 */
@NullMarked
package jp.launcher.internal.process;

import org.jspecify.annotations.NullMarked;
