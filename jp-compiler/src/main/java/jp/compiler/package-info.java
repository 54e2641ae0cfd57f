/** The {@code jpc} command. The phases are in the {@code internal} packages, and run in the order scan, check, weave. */
@NullMarked
package jp.compiler;

import org.jspecify.annotations.NullMarked;
