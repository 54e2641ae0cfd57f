/**
 * The annotation processor, which writes batch and cursor interfaces. No running program loads it.
 *
 * <p>It may use {@code karmi.batch}, {@code karmi.batch.gen} and the JDK's compiler API.
 */
@NullMarked
package karmi.batch.internal.processor;

import org.jspecify.annotations.NullMarked;
