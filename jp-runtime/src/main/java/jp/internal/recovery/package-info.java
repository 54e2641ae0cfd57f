/**
 * What a node does when another has died and the job goes on: it repairs references, waits for orphaned calls, and
 * releases what the dead node held. It uses {@code objects}.
 *
 * <p>It may also use {@code directory} and {@code tree}.
 */
@NullMarked
package jp.internal.recovery;

import org.jspecify.annotations.NullMarked;
