/**
 * Runs a job across hosts, under {@code mpirun}, {@code srun} and similar launchers: how the ranks meet, and how each starts its node. It builds on {@code supervision}.
 *
 * <p>It may also use {@code agreement}, {@code allocation}, {@code hosts}, {@code options}, {@code process},
 * {@code program} and {@code streams}.
 */
@NullMarked
package jp.launcher.internal.ranks;

import org.jspecify.annotations.NullMarked;
