/**
 * Answers whether code or a copy can have effects that a program could notice. Aggregation, caching and the compiler
 * ask. It makes no calls, and may use {@code karmi.serial}, ASM and {@code internal.analysis}.
 */
@NullMarked
package karmi.reference.spi.analysis;

import org.jspecify.annotations.NullMarked;
