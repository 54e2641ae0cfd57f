/**
 * Connects remote objects to the reference layer's batches and aggregated runs, which send several calls in one
 * message. It uses {@code objects}, {@code values} and {@code placement.adaptive}.
 */
@NullMarked
package jp.internal.aggregation;

import org.jspecify.annotations.NullMarked;
