/**
 * The cluster thread dump. Each node samples its Java threads, and the node that was asked joins the samples into
 * logical threads and looks for deadlocks among them. It needs KaRMI, but no launcher.
 *
 * <p>Nothing here takes a lock that the program can hold, or prints. Nothing is loaded before the first dump.
 *
 * <p>It may use {@code jp.gen}, {@code cluster}, {@code objects}, {@code tree}, {@code karmi-reference} and
 * {@code karmi-serial}.
 */
@NullMarked
package jp.internal.dump;

import org.jspecify.annotations.NullMarked;
