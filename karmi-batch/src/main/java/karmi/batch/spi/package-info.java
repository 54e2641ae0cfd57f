/**
 * What the project's higher modules need of explicit batches. It can change in any release.
 *
 * <p>It may use this module's internal packages and the JDK's compiler API.
 */
@NullMarked
package karmi.batch.spi;

import org.jspecify.annotations.NullMarked;
