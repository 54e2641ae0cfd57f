/**
 * Explicit batches: calls that are recorded, and then sent in one round trip. Start at {@link karmi.batch.Batch}.
 *
 * <p>It may use this module's internal packages and {@code karmi-reference}.
 */
@NullMarked
package karmi.batch;

import org.jspecify.annotations.NullMarked;
