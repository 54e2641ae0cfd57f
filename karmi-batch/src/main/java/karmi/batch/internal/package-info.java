/**
 * Records a batch as a plan of the reference layer, and hands out its results. It may use the {@code spi} packages of
 * {@code karmi.access} and {@code karmi.reference}.
 */
@NullMarked
package karmi.batch.internal;

import org.jspecify.annotations.NullMarked;
