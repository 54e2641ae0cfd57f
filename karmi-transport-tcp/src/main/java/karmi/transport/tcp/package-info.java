/** The TCP technology. It may use {@code karmi.transport} and the JDK's socket channels. */
@NullMarked
package karmi.transport.tcp;

import org.jspecify.annotations.NullMarked;
