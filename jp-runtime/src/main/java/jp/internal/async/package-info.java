/**
 * Asynchronous calls. An {@code AsyncCallRecorder} takes the first two phases of a call from its generated stub. An
 * {@code AsyncSender} carries the requests to their node in batches, an {@code OrderedCallQueue} runs those of one
 * caller and object in order through the generated skeleton, and the outcomes go back the same way.
 *
 * <p>The {@code StartedCallBudget} bounds the calls that a node has started, and the {@code AsyncReceiver} those that
 * it has received. Each makes calls wait, and refuses them once a {@code StallDetector} finds no progress. An {@code AsyncNode}
 * holds all these for one node. This package uses the
 * packages below this one, {@code objects}, placement and the profile.
 */
@NullMarked
package jp.internal.async;

import org.jspecify.annotations.NullMarked;
