/**
 * Resolves what an instruction refers to, and finds the methods that have no effects and the instructions that may
 * initialize a class. It may use {@code bytecode}.
 */
@NullMarked
package karmi.weaver.spi.link;

import org.jspecify.annotations.NullMarked;
