/**
 * The {@code jpc} command. The phases are in the {@code internal} packages, and run in the order scan, check, weave.
 *
 * <p>It may use this module's internal packages.
 */
@NullMarked
package jp.compiler;

import org.jspecify.annotations.NullMarked;
