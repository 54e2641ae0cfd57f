/** What the project's higher modules need of explicit batches. It can change in any release. */
@NullMarked
package karmi.batch.spi;

import org.jspecify.annotations.NullMarked;
