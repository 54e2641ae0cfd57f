/**
 * Reads host lists, describes this host's network, and chooses the transports of a job. It starts no node.
 *
 * <p>It may use {@code jp.launcher.internal}, {@code program}, {@code jp-runtime}, {@code karmi-transport} and
 * {@code karmi-transport-tcp}.
 */
@NullMarked
package jp.launcher.internal.hosts;

import org.jspecify.annotations.NullMarked;
