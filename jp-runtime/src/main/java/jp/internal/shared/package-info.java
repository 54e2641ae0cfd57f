/**
 * A node's copies of shared arrays, the checks around their use, and the calls that carry their protocol. It may use {@code
 * protocol}, {@code packing}, {@code storage}, {@code cluster}, {@code collection}, {@code objects}, {@code tree}, {@code values} and {@code weight}.
 * Start at {@link jp.internal.shared.ArrayChecks} and {@link
 * jp.internal.shared.SharedMemory}.
 */
@NullMarked
package jp.internal.shared;

import org.jspecify.annotations.NullMarked;
