/**
 * The protocol that keeps the nodes' copies of shared arrays coherent: release consistency with several writers, and a home for each
 * block. It is a state machine with no I/O and no threads, and uses nothing else of the runtime. Start at {@link
 * jp.internal.shared.protocol.Coherence}.
 */
@NullMarked
package jp.internal.shared.protocol;

import org.jspecify.annotations.NullMarked;
