/**
 * The {@code javaparty} command. It reads the command line, starts one JVM a node, and watches them for the job's
 * {@link jp.spi.coordinator.JobCoordinator}. It loads no code of the program, and no call or print passes through it.
 * {@code Main} is for {@code bin/javaparty}, and chooses among the packages under {@code internal}.
 *
 * <p>It may use this module's internal packages, {@code jp-runtime} and {@code karmi-transport}.
 */
@NullMarked
package jp.launcher;

import org.jspecify.annotations.NullMarked;
