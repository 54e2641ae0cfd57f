/**
 * Asynchronous calls. A {@code Recorder} takes the first two phases of a call from its generated stub. A {@code Courier}
 * carries the requests to their node in batches, a {@code Lane} runs those of one caller and object in order through the
 * generated skeleton, and the outcomes go back the same way.
 */
@NullMarked
package jp.internal.async;

import org.jspecify.annotations.NullMarked;
