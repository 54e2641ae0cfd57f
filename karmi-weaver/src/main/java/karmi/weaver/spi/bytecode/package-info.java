/**
 * Tools for class files: an index that loads no class, analyses of a method's stack, variables and jumps, and helpers
 * that write instructions. It may use ASM, and {@code karmi.reference.spi.analysis}.
 */
@NullMarked
package karmi.weaver.spi.bytecode;

import org.jspecify.annotations.NullMarked;
