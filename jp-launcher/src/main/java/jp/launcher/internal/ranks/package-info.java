/** Runs a job across hosts, under {@code mpirun}, {@code srun} and similar launchers: how the ranks meet, and how each starts its node. It builds on {@code supervision}. */
@NullMarked
package jp.launcher.internal.ranks;

import org.jspecify.annotations.NullMarked;
