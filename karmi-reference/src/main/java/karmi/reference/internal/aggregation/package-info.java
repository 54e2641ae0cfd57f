/**
 * Executes the scripts of {@code spi.aggregation}, at the caller and at the server. A slice is the part of a run that
 * one request carries, and a chunk is the calls of a loop that one request carries. It may use {@code dispatch},
 * {@code call} and {@code internal}.
 */
@NullMarked
package karmi.reference.internal.aggregation;

import org.jspecify.annotations.NullMarked;
