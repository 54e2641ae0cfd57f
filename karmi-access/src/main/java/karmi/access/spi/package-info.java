/** What the project's higher modules need of the access layer. It can change in any release. */
@NullMarked
package karmi.access.spi;

import org.jspecify.annotations.NullMarked;
