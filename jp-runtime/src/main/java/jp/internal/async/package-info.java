/**
 * Asynchronous calls. A {@code AsyncCallRecorder} takes the first two phases of a call from its generated stub. A {@code AsyncSender}
 * carries the requests to their node in batches, a {@code OrderedCallQueue} runs those of one caller and object in order through the
 * generated skeleton, and the outcomes go back the same way.
 *
 * <p>The {@code StartedCallBudget} bounds the calls that a node has started, the {@code AsyncReceiver} those that it has received, and the
 * {@code GrowingThreadPool} their threads. Each makes calls wait, and refuses them after a {@code StallDetector}.
 */
@NullMarked
package jp.internal.async;

import org.jspecify.annotations.NullMarked;
