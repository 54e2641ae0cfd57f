/**
 * Keeps the program's code out of the protocol of shared arrays: a value whose reading would run such code travels packed. It may
 * use {@code cluster}, {@code objects} and {@code values}.
 */
@NullMarked
package jp.internal.shared.packing;

import org.jspecify.annotations.NullMarked;
