/**
 * Carries the standard streams of nodes to and from the launcher that ran {@code mpirun}, which would send them unencrypted.
 * They have links of their own, so that a slow reader holds up no message of the job.
 *
 * <p>It may use {@code jp-runtime} and {@code karmi-transport}.
 */
@NullMarked
package jp.launcher.internal.streams;

import org.jspecify.annotations.NullMarked;
